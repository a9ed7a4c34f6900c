package dev.logwright.simulator.random;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** The cluster and the topics that a seed has chosen, for faults and workloads to act on. */
final class Scene {
    static final int REPLICAS = 3;

    final SimulatedCluster cluster;
    final World world;
    final Dice dice;
    final Durability durability;

    /** Kept for ever, unless a client deletes records. */
    final List<TopicPartition> plain;

    final List<TopicPartition> compacted;

    /** These, and one with short retention. */
    final List<TopicPartition> partitions = new ArrayList<>();

    private boolean over;

    Scene(SimulatedCluster cluster) {
        this.cluster = cluster;
        world = cluster.world();
        dice = new Dice(world.random());
        durability = dice.chance(0.7) ? Durability.BY_REPLICATION : dice.oneOf(Durability.BY_SYNCING, Durability.NONE);
        if (durability == Durability.NONE) {
            cluster.trace().expectLosses();
        }
        int brokers = dice.oneOf(3, 3, 4, 4, 5);
        cluster.trace().add(Kind.NARRATION, "", brokers + " brokers, with " + durability.description);
        Map<String, String> settings = brokerSettings();
        for (int i = 0; i < brokers; i++) {
            cluster.addBroker(settings);
        }
        plain = createTopic("plain", dice.between(1, 3), "");
        compacted = createTopic(
                "table",
                1,
                "cleanup.policy=compact min.cleanable.dirty.ratio=0.01 delete.retention.ms=" + dice.between(500, 1500));
        createTopic("brief", 1, dice.oneOf("retention.bytes=2000", "retention.ms=2000"));
    }

    SimulatedBroker anyBroker() {
        return dice.pick(world.brokers());
    }

    /** Does something again and again, with a pause of so many milliseconds before each time, until the run ends. */
    void repeat(IntSupplier pause, Runnable action) {
        world.after(pause.getAsInt(), () -> {
            if (!over) {
                action.run();
                repeat(pause, action);
            }
        });
    }

    /** Ends everything that repeats. */
    void end() {
        over = true;
    }

    boolean isOver() {
        return over;
    }

    /** Returns a client's settings: those given, and timeouts short enough to outlast a fault several times in a run. */
    Map<String, String> clientSettings(String more) {
        return SimulatedCluster.settings("bootstrap.servers=" + cluster.bootstrapServers()
                + " request.timeout.ms=1500 metadata.max.age.ms=2000 " + more);
    }

    private Map<String, String> brokerSettings() {
        int lag = dice.spread(300, 4000);
        return SimulatedCluster.settings(String.join(
                " ",
                durability.settings,
                "zookeeper.session.timeout.ms=" + dice.between(1000, 2500),
                "replica.lag.time.max.ms=" + lag,
                "replica.fetch.wait.max.ms=" + dice.between(100, Math.min(lag / 2, 500)),
                "replica.fetch.max.bytes=" + dice.oneOf(300, 2000, 1 << 20),
                "replica.socket.timeout.ms=" + dice.spread(500, 8000),
                "auto.leader.rebalance.enable=" + dice.chance(0.5),
                "leader.imbalance.check.interval.seconds=" + dice.between(1, 5),
                "controlled.shutdown.enable=" + dice.chance(0.9),
                "log.segment.bytes=" + dice.spread(1000, 8000),
                "offsets.topic.segment.bytes=" + dice.spread(2000, 50_000),
                "transaction.state.log.segment.bytes=" + dice.spread(2000, 50_000),
                "log.index.interval.bytes=" + dice.spread(50, 1000),
                "log.cleaner.backoff.ms=" + dice.between(200, 1000)));
    }

    private List<TopicPartition> createTopic(String name, int count, String settings) {
        List<TopicPartition> made = cluster.createTopic(name, count, REPLICAS, SimulatedCluster.settings(settings));
        partitions.addAll(made);
        return made;
    }
}
