package dev.logwright.groups;

import dev.logwright.groups.assignor.ConsumerProtocol;
import dev.logwright.wire.ProtocolException;
import java.io.IOException;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The only looks that the coordinator takes inside its members' metadata. Every version of a consumer's subscription
 * begins with an int16 version, an int32 count and that many topics' names.
 */
final class Subscriptions {
    private static final int MOST_TOPICS = 100_000;

    private Subscriptions() {}

    /** Returns the topics that any of the members reads, or nothing if that cannot be told. */
    static Optional<Set<String>> topicsOf(Collection<Member> members) {
        var topics = new TreeSet<String>();
        for (Member member : members) {
            if (!member.protocolType().equals(ConsumerProtocol.TYPE)) {
                return Optional.empty();
            }
            try {
                var in = new Fields.Reader(member.protocols().get(0).metadata());
                short unusedVersion = in.int16();
                for (int left = in.int32(); left > 0; left--) {
                    if (topics.add(in.string()) && topics.size() > MOST_TOPICS) {
                        return Optional.empty();
                    }
                }
            } catch (IOException notASubscription) {
                return Optional.empty();
            }
        }
        return Optional.of(topics);
    }

    /**
     * Whether a cooperative consumer was told to give up partitions. They belong to nobody until it joins again, so if it
     * dies first, someone else must begin that rebalance.
     */
    static boolean owesARebalance(Member member, String protocolName) {
        if (!member.protocolType().equals(ConsumerProtocol.TYPE)) {
            return false;
        }
        try {
            var owned = new TreeSet<>(ConsumerProtocol.readSubscription(member.metadata(protocolName))
                    .owned());
            ConsumerProtocol.readAssignment(member.assignment()).forEach(owned::remove);
            return !owned.isEmpty();
        } catch (ProtocolException notAConsumersBytes) {
            return false;
        }
    }
}
