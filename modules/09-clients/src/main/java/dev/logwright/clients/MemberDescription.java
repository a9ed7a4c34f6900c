package dev.logwright.clients;

import dev.logwright.groups.assignor.ConsumerProtocol;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.message.DescribeGroups;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** One member of a group. */
public final class MemberDescription {
    private final DescribeGroups.Member member;
    private final List<TopicPartition> assignment;

    MemberDescription(DescribeGroups.Member member, String protocolType) {
        this.member = member;
        assignment = protocolType.equals(ConsumerProtocol.TYPE) ? read(member.assignment()) : List.of();
    }

    /** Returns the id that the coordinator gave it. */
    public String memberId() {
        return member.memberId();
    }

    /** Returns the {@code group.instance.id} of a static member. */
    public Optional<String> groupInstanceId() {
        return Optional.ofNullable(member.groupInstanceId());
    }

    public String clientId() {
        return member.clientId();
    }

    /** Returns the address from which it connected, as in {@code /127.0.0.1}. */
    public String host() {
        return member.clientHost();
    }

    /** Returns its partitions in order. There are none while the group rebalances, or if it is no consumer. */
    public List<TopicPartition> assignment() {
        return assignment;
    }

    @Override
    public String toString() {
        return memberId() + " " + assignment;
    }

    private static List<TopicPartition> read(ByteBuffer assignment) {
        try {
            return ConsumerProtocol.readAssignment(assignment.duplicate()).stream()
                    .sorted()
                    .toList();
        } catch (ProtocolException e) {
            // The coordinator passes on whatever the group's leader wrote. The member could not have read it either.
            return List.of();
        }
    }
}
