package dev.logwright.cli.tools.reassign;

import dev.logwright.cli.CommandFailure;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Spreads partitions over brokers. The same question always gets the same answer, which in Kafka it does not. */
final class Proposal {
    private final List<Integer> brokers;
    private final Map<Integer, String> racks;
    private final Map<Integer, Integer> followersOn = new TreeMap<>();
    private int placed;

    private Proposal(List<Integer> brokers, Map<Integer, String> racks) {
        this.brokers = brokers;
        this.racks = racks;
    }

    /** Each partition keeps its number of replicas. A broker that is not in {@code racks} shares a rack with no other. */
    static Map<TopicPartition, List<Integer>> spread(
            Map<TopicPartition, List<Integer>> current, List<Integer> brokers, Map<Integer, String> racks) {
        var proposal = new Proposal(brokers, racks);
        var plan = new TreeMap<TopicPartition, List<Integer>>();
        current.forEach((partition, replicas) -> {
            if (replicas.size() > brokers.size()) {
                throw new CommandFailure(partition + " has " + replicas.size()
                        + " replicas, so --broker-list needs at least " + replicas.size() + " brokers.");
            }
            plan.put(partition, proposal.place(replicas.size()));
        });
        return plan;
    }

    /** Leaders are dealt out in turn. A follower goes to the rack with fewest copies, and there to the least busy broker. */
    private List<Integer> place(int replicas) {
        var candidates = new ArrayList<>(brokers);
        Collections.rotate(candidates, -placed);
        var chosen = new ArrayList<>(List.of(candidates.remove(0)));
        // Ties fall differently each time round, so that a broker that dies does not leave all its work to one other.
        Collections.rotate(candidates, -(placed / brokers.size()));
        placed++;
        while (chosen.size() < replicas) {
            Integer follower = Collections.min(
                    candidates,
                    Comparator.<Integer>comparingLong(broker -> copiesInRackOf(broker, chosen))
                            .thenComparing(broker -> followersOn.getOrDefault(broker, 0)));
            candidates.remove(follower);
            chosen.add(follower);
            followersOn.merge(follower, 1, Integer::sum);
        }
        return chosen;
    }

    private long copiesInRackOf(int broker, List<Integer> chosen) {
        String rack = racks.get(broker);
        return chosen.stream()
                .filter(other -> rack != null && rack.equals(racks.get(other)))
                .count();
    }
}
