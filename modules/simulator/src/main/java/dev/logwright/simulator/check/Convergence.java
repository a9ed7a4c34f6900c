package dev.logwright.simulator.check;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.partition.Partition;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.server.Server;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what a healthy cluster looks like, by finding how this one falls short (H9). */
final class Convergence {
    /** Something that is not yet as it should be. */
    record Shortfall(@Nullable TopicPartition partition, String what) {}

    private final World world;
    private final Map<SimulatedBroker, Map<TopicPartition, Partition>> replicas = new LinkedHashMap<>();

    private Convergence(World world) {
        this.world = world;
        for (SimulatedBroker broker : world.brokers()) {
            Map<TopicPartition, Partition> open = new LinkedHashMap<>();
            broker.replicas().forEach(replica -> open.put(replica.id(), replica));
            replicas.put(broker, open);
        }
    }

    static Optional<Shortfall> shortfallOf(World world) {
        var now = new Convergence(world);
        return world.brokers().stream()
                .flatMap(broker -> now.ofBroker(broker).stream())
                .map(what -> new Shortfall(null, what))
                .findFirst()
                .or(() -> world.decisions().all().stream()
                        .flatMap(decision -> now.ofPartition(decision).stream()
                                .map(what -> new Shortfall(decision.partition(), decision.partition() + " " + what)))
                        .findFirst());
    }

    private Optional<String> ofBroker(SimulatedBroker broker) {
        if (!broker.isServing()) {
            return Optional.of(broker.host() + " is not serving");
        }
        if (!world.decisions().isRegistered(broker.id())) {
            return Optional.of(broker.host() + " is running, but is not registered in ZooKeeper");
        }
        return broker.replicas().stream()
                .filter(replica -> world.decisions()
                        .about(replica.id())
                        .filter(decision -> decision.topicId().equals(replica.topicId()))
                        .filter(decision -> decision.replicas().contains(broker.id()))
                        .isEmpty())
                .map(replica -> broker.host() + " keeps a replica of " + replica.id() + " that it should not have")
                .findFirst();
    }

    private Optional<String> ofPartition(Decision decision) {
        if (decision.leader() == Placement.NO_LEADER) {
            return Optional.of("has no leader");
        }
        if (!decision.inSync().containsAll(decision.replicas())) {
            return Optional.of("has only " + decision.inSync() + " in sync, of " + decision.replicas());
        }
        if (decision.moving()) {
            return Optional.of("is still being reassigned");
        }
        Partition leader = replicaOn(world.broker(decision.leader()), decision);
        if (leader == null || !leader.isLeading() || leader.leaderEpoch() != decision.leaderEpoch()) {
            return Optional.of("is not being led by broker " + decision.leader() + ", which ZooKeeper names");
        }
        for (SimulatedBroker broker : world.brokers()) {
            if (!knows(broker, decision)) {
                return Optional.of("is not known to " + broker.host() + " as ZooKeeper has it");
            }
            Partition replica = replicaOn(broker, decision);
            if (replica != null && replica.visibleEnd(true) != replica.visibleEnd(false)) {
                return Optional.of("has its last stable offset stuck at " + replica.visibleEnd(true) + " on "
                        + broker.host() + ", below the high watermark at " + replica.visibleEnd(false));
            }
            if (decision.replicas().contains(broker.id())
                    && (replica == null || replica.log().endOffset() != leader.visibleEnd(true))) {
                return Optional.of("has a log on " + broker.host() + " that does not end at the high watermark");
            }
        }
        return Optional.empty();
    }

    private @Nullable Partition replicaOn(SimulatedBroker broker, Decision decision) {
        return replicas.getOrDefault(broker, new LinkedHashMap<>()).get(decision.partition());
    }

    private static boolean knows(SimulatedBroker broker, Decision decision) {
        Server server = broker.server().orElseThrow();
        Topic topic =
                server.catalog().cluster().topics().get(decision.partition().topic());
        if (topic == null || topic.partitions().size() <= decision.partition().partition()) {
            return false;
        }
        Placement placement = topic.partitions().get(decision.partition().partition());
        return placement.leaderEpoch() == decision.leaderEpoch()
                && placement.inSyncReplicas().containsAll(decision.inSync());
    }
}
