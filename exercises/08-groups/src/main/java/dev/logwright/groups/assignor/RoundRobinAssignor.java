package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Deals out all partitions like cards, by topic and then by number, starting with the first member. One that does not
 * subscribe to a partition's topic misses its turn. The deal does not start again with each topic, so members with
 * equal subscriptions differ by at most one partition in all.
 */
final class RoundRobinAssignor implements Assignor {
    @Override
    public Map<String, List<TopicPartition>> assign(
            List<Assignee> members, SortedMap<String, Integer> partitionCounts) {
        throw new UnsupportedOperationException("not written yet: RoundRobinAssignor.assign");
    }
}
