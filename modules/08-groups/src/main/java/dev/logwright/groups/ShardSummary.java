package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.pubsub.TopicPartition;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The groups of one partition of {@code __consumer_offsets} at one moment, for an onlooker inside the broker.
 *
 * @param groups some or all of them; those with members come first
 */
public record ShardSummary(int partition, int leaderEpoch, int groupCount, List<GroupSummary> groups) {
    /** One group. Its generation was formed at {@code formedAt} by the wall clock. */
    public record GroupSummary(
            String id,
            String state,
            int generation,
            long formedAt,
            String protocolType,
            String protocolName,
            List<MemberSummary> members,
            SortedMap<TopicPartition, Long> committed) {}

    /** One member. Its assignment is empty unless the group is stable. */
    public record MemberSummary(String id, String clientId, String clientHost, ByteBuffer assignment) {}

    /** Gives nothing while the shard cannot serve its groups. */
    static Optional<ShardSummary> of(int partition, Shard shard, Cluster cluster, int mostGroups) {
        try {
            Set<String> ids = shard.groupIds();
            List<GroupSummary> groups = ids.stream()
                    .sorted(Comparator.comparing(id -> !shard.isActive(id)))
                    .limit(mostGroups)
                    .map(id -> summarize(shard.group(id), shard.log().store(), cluster))
                    .toList();
            return Optional.of(new ShardSummary(partition, shard.epoch(), ids.size(), groups));
        } catch (Refusal notServing) {
            return Optional.empty();
        }
    }

    private static GroupSummary summarize(Group group, GroupStore store, Cluster cluster) {
        boolean stable = group.state() == GroupState.STABLE;
        List<MemberSummary> members = group.roster().members().stream()
                .map(member -> new MemberSummary(
                        member.id(),
                        member.clientId(),
                        member.clientHost(),
                        (stable ? member.assignment() : Member.NOTHING).duplicate()))
                .toList();
        var committed = new TreeMap<TopicPartition, Long>();
        store.offsets(group.id()).forEach((partition, offset) -> {
            if (offset.appliesTo(partition, cluster)) {
                committed.put(partition, offset.offset());
            }
        });
        Generation generation = group.generation();
        return new GroupSummary(
                group.id(),
                group.state().label(),
                generation.id(),
                generation.formedAt(),
                group.protocolType(),
                generation.protocolName(),
                members,
                committed);
    }
}
