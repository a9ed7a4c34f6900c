package dev.logwright.groups;

import dev.logwright.wire.message.JoinGroup;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One consumer in a group, as it described itself when it last joined.
 *
 * @param id given by the coordinator, and never given again
 * @param instanceId the lasting name of a static member, or null for a dynamic one
 * @param sessionTimeoutMs how long it may be silent
 * @param rebalanceTimeoutMs how long it may take to join again when the group rebalances
 * @param protocols for consumers, the assignors that it knows, each with its subscription; the most preferred first
 * @param assignment what the group's leader gave it, which only the members can read
 */
record Member(
        String id,
        @Nullable String instanceId,
        String clientId,
        String clientHost,
        int sessionTimeoutMs,
        int rebalanceTimeoutMs,
        String protocolType,
        List<JoinGroup.Protocol> protocols,
        ByteBuffer assignment) {
    /** The assignment of a member that has none. */
    static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    boolean isStatic() {
        return instanceId != null;
    }

    /** Returns the names of its protocols, the most preferred first. */
    List<String> protocolNames() {
        return protocols.stream().map(JoinGroup.Protocol::name).toList();
    }

    /** Returns what it sent with one of its protocols. */
    ByteBuffer metadata(String protocolName) {
        return protocols.get(protocolNames().indexOf(protocolName)).metadata().duplicate();
    }

    Member withAssignment(ByteBuffer given) {
        return new Member(
                id,
                instanceId,
                clientId,
                clientHost,
                sessionTimeoutMs,
                rebalanceTimeoutMs,
                protocolType,
                protocols,
                given);
    }

    /** Returns roughly how much memory it takes. */
    long sizeInBytes() {
        return Sizes.of(id, instanceId, clientId, clientHost, protocolType)
                + assignment.remaining()
                + protocols.stream()
                        .mapToLong(protocol ->
                                Sizes.of(protocol.name()) + protocol.metadata().remaining())
                        .sum();
    }
}
