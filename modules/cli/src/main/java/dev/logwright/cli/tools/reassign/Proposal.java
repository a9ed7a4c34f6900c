package dev.logwright.cli.tools.reassign;

import dev.logwright.cli.CommandFailure;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Spreads partitions over brokers. The same question always gets the same answer, which in Kafka it does not. */
final class Proposal {
    private Proposal() {}

    /**
     * Leaders are dealt out in turn, and the followers are the brokers after the leader. Each time round, they start one
     * broker further on, so that a broker that dies does not leave all its work to one other.
     */
    static Map<TopicPartition, List<Integer>> spread(
            Map<TopicPartition, List<Integer>> current, List<Integer> brokers) {
        int count = brokers.size();
        var plan = new TreeMap<TopicPartition, List<Integer>>();
        current.forEach((partition, replicas) -> {
            if (replicas.size() > count) {
                throw new CommandFailure(partition + " has " + replicas.size()
                        + " replicas, so --broker-list needs at least " + replicas.size() + " brokers.");
            }
            int leader = plan.size() % count;
            int round = plan.size() / count;
            var chosen = new ArrayList<>(List.of(brokers.get(leader)));
            for (int follower = 0; follower < replicas.size() - 1; follower++) {
                chosen.add(brokers.get((leader + 1 + (round + follower) % (count - 1)) % count));
            }
            plan.put(partition, chosen);
        });
        return plan;
    }
}
