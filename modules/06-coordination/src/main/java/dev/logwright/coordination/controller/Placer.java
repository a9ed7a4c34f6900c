package dev.logwright.coordination.controller;

import dev.logwright.broker.catalog.Brokers;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/** Places the new partitions of one round, and counts what each broker holds as it goes. */
final class Placer implements Brokers {
    /** How many partitions each broker is first in, and how many it is in at all. */
    private static final class Tally {
        private final Map<Integer, Integer> leaders = new TreeMap<>();
        private final Map<Integer, Integer> replicas = new TreeMap<>();

        void add(List<Integer> assignment) {
            leaders.merge(assignment.get(0), 1, Integer::sum);
            assignment.forEach(broker -> replicas.merge(broker, 1, Integer::sum));
        }
    }

    private final Roster roster;
    private final Random random;
    private final Tally all = new Tally();

    Placer(Roster roster, Collection<TopicRecord> topics, RandomGenerator random) {
        this.roster = roster;
        this.random = new Random(random.nextLong());
        topics.forEach(topic -> topic.partitions().forEach(partition -> notePlaced(partition.target())));
    }

    /** Notes a partition that has been placed for good. */
    void notePlaced(List<Integer> assignment) {
        all.add(assignment);
    }

    @Override
    public List<Integer> known() {
        return roster.known();
    }

    @Override
    public int running() {
        return roster.live().size();
    }

    @Override
    public List<List<Integer>> place(List<Placement> existing, int count, int replicationFactor) {
        List<Integer> live = roster.live().stream().map(Node::id).toList();
        var candidates = new ArrayList<>(live.size() >= replicationFactor ? live : known());
        var topic = new Tally();
        existing.forEach(placement -> topic.add(placement.replicas()));
        var assignments = new ArrayList<List<Integer>>();
        // What else a broker holds matters only for the partitions that cannot be shared equally. The rest is left to
        // chance: if ties always fell the same way, one broker would inherit everything that another leads.
        int sharedEqually = count - count % candidates.size();
        while (assignments.size() < count) {
            Tally others = assignments.size() < sharedEqually ? new Tally() : all;
            Collections.shuffle(candidates, random);
            List<BrokerLoad> loads =
                    candidates.stream().map(id -> load(id, topic, others)).toList();
            var chosen = new ArrayList<>(ReplicaPlacement.choose(loads, replicationFactor));
            Collections.shuffle(chosen.subList(1, chosen.size()), random);
            topic.add(chosen);
            assignments.add(chosen);
        }
        return assignments;
    }

    private BrokerLoad load(int broker, Tally topic, Tally others) {
        return new BrokerLoad(
                broker,
                roster.rack(broker),
                topic.leaders.getOrDefault(broker, 0),
                topic.replicas.getOrDefault(broker, 0),
                others.leaders.getOrDefault(broker, 0),
                others.replicas.getOrDefault(broker, 0));
    }
}
