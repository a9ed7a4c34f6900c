package dev.logwright.groups;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides what a shard forgets. An offset is kept while its group reads the topic, however old it is. After that it is
 * kept for the retention time, counted from its commit or from when the group became empty, whichever is later. A group
 * goes with its last offset, and an offset with its topic.
 */
record OffsetExpiry(Shard shard, Cluster cluster, long now, long retentionMillis) {
    Stream<GroupRecord> tombstones() {
        GroupStore store = shard.log().store();
        // A tombstone would land after a commit that is on its way, and undo it.
        Set<String> writing =
                shard.log().unsettled().map(GroupRecord::groupId).collect(Collectors.toCollection(TreeSet::new));
        return store.groupIds().stream()
                .filter(groupId -> !writing.contains(groupId))
                .flatMap(groupId -> of(shard.group(groupId), store.offsets(groupId)).stream());
    }

    private List<GroupRecord> of(Group group, Map<TopicPartition, CommittedOffset> offsets) {
        Optional<Set<String>> subscribed = switch (group.state()) {
            case EMPTY, STABLE -> Subscriptions.topicsOf(group.roster().members());
            case PREPARING_REBALANCE, COMPLETING_REBALANCE -> Optional.empty();
        };
        long emptySince = group.state() == GroupState.EMPTY ? group.generation().formedAt() : 0;
        var tombstones = new ArrayList<GroupRecord>();
        offsets.forEach((partition, offset) -> {
            boolean unread = subscribed
                    .filter(topics -> !topics.contains(partition.topic()))
                    .isPresent();
            boolean old = now - Math.max(offset.committedAt(), emptySince) >= retentionMillis;
            if ((unread && old) || !offset.appliesTo(partition, cluster)) {
                tombstones.add(new GroupRecord.OfOffset(group.id(), partition, null));
            }
        });
        if (tombstones.size() == offsets.size() && !shard.isActive(group.id())) {
            tombstones.add(new GroupRecord.OfGeneration(group.id(), null));
        }
        return tombstones;
    }
}
