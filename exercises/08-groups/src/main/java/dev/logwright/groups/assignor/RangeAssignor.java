package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Cuts each topic, on its own, into one run of consecutive partitions for each of its subscribers. Earlier members get
 * the lower numbers, and one more each if the partitions do not divide evenly.
 *
 * <p>Topics with equal partition counts and the same subscribers are cut alike, so one member sees a key's records in
 * all of them. The price is that the first members get the extra partition of every topic.
 */
final class RangeAssignor implements Assignor {
    @Override
    public Map<String, List<TopicPartition>> assign(
            List<Assignee> members, SortedMap<String, Integer> partitionCounts) {
        throw new UnsupportedOperationException("not written yet: RangeAssignor.assign");
    }
}
