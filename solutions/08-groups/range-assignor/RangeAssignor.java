package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
        var shares = new LinkedHashMap<String, List<TopicPartition>>();
        members.forEach(member -> shares.put(member.id(), new ArrayList<>()));
        partitionCounts.forEach((topic, count) -> {
            List<List<TopicPartition>> takers = members.stream()
                    .filter(member -> member.topics().contains(topic))
                    .map(member -> shares.get(member.id()))
                    .toList();
            int next = 0;
            for (int place = 0; place < takers.size(); place++) {
                int length = count / takers.size() + (place < count % takers.size() ? 1 : 0);
                for (int i = 0; i < length; i++) {
                    takers.get(place).add(new TopicPartition(topic, next++));
                }
            }
        });
        return shares;
    }
}
