package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
        // exercise-begin
        var shares = new LinkedHashMap<String, List<TopicPartition>>();
        var hands = new ArrayList<List<TopicPartition>>();
        for (Assignee member : members) {
            var hand = new ArrayList<TopicPartition>();
            hands.add(hand);
            shares.put(member.id(), hand);
        }
        int turn = 0;
        for (Map.Entry<String, Integer> entry : partitionCounts.entrySet()) {
            String topic = entry.getKey();
            if (members.stream().noneMatch(member -> member.topics().contains(topic))) {
                continue;
            }
            for (int partition = 0; partition < entry.getValue(); partition++) {
                while (!members.get(turn).topics().contains(topic)) {
                    turn = (turn + 1) % members.size();
                }
                hands.get(turn).add(new TopicPartition(topic, partition));
                turn = (turn + 1) % members.size();
            }
        }
        return shares;
        // exercise-end
    }
}
