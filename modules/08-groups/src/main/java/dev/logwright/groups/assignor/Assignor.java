package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Shares partitions among the members of a group. It keeps nothing between calls, since the next may be elsewhere. */
public interface Assignor {
    /**
     * Returns each member's partitions, in any order, under its id. Every member has an entry, even if it gets nothing.
     * A member gets only partitions that exist, of topics to which it subscribes.
     *
     * @param members at least one, in the order that settles ties
     * @param partitionCounts the topics that exist. Some may have no subscriber, and a subscribed one may be missing
     */
    Map<String, List<TopicPartition>> assign(List<Assignee> members, SortedMap<String, Integer> partitionCounts);
}
