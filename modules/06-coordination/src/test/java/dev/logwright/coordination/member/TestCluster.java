package dev.logwright.coordination.member;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.zookeeper.simulated.SimulatedZooKeeper;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Brokers that only coordinate, on a simulated ZooKeeper and network. The test plays the part of their replicas. */
final class TestCluster {
    static final int SESSION_MILLIS = 3_000;

    final SimulatedLoop world;
    final SimulatedZooKeeper zooKeeper;
    final SimulatedNetwork network;
    final long seed;
    boolean autoRebalance;
    int maxPartitions = 5_000;

    /** Whether brokers make directories for their replicas, which large tests can do without. */
    boolean keepsLogs = true;

    private final Map<Integer, TestBroker> brokers = new TreeMap<>();

    TestCluster() {
        this(Seed.value());
    }

    TestCluster(long seed) {
        this.seed = seed;
        world = new SimulatedLoop(seed);
        zooKeeper = new SimulatedZooKeeper(world, seed);
        network = new SimulatedNetwork(world, seed);
    }

    TestBroker broker(int id) {
        return brokers.computeIfAbsent(id, unused -> new TestBroker(this, id, "broker" + id));
    }

    /** Starts them one after another, so in a new cluster the first is the controller. */
    void start(int... ids) {
        for (int id : ids) {
            world.await(broker(id).start());
        }
        settle();
    }

    /** Lets messages arrive, but no session expire. */
    void settle() {
        world.advance(300);
    }

    void outlastSessions() {
        world.advance(2 * SESSION_MILLIS);
    }

    /** The running broker with the lowest id, through which the test sees the cluster and asks for changes. */
    TestBroker anyBroker() {
        return brokers.values().stream()
                .filter(TestBroker::isRunning)
                .findFirst()
                .orElseThrow();
    }

    Cluster view() {
        return anyBroker().catalog.cluster();
    }

    void change(Change change) {
        world.await(anyBroker().catalog.submit(change, false));
        settle();
    }

    Refusal refusalOf(Change change) {
        return refusalOf(anyBroker().catalog.submit(change, false));
    }

    Refusal refusalOf(CompletableFuture<Void> outcome) {
        Throwable failure = world.await(outcome.handle((done, thrown) -> thrown));
        assertThat(failure).as("the change should have been refused").isNotNull();
        return (Refusal) Failures.cause(failure);
    }

    /** Makes a topic of one partition. */
    void create(String topic, int minInSync, Integer... replicas) {
        change(new Change.Create(
                topic, -1, -1, List.of(List.of(replicas)), List.of(set("min.insync.replicas", minInSync))));
    }

    static Change.Create creation(String topic, int partitions, int replicationFactor) {
        return new Change.Create(topic, partitions, replicationFactor, List.of(), List.of());
    }

    static Change.Edit set(String name, Object value) {
        return new Change.Edit(name, Change.Operation.SET, value.toString());
    }

    Placement placement(String topic) {
        return view().topics().get(topic).partitions().get(0);
    }

    /** The topic's first partition, as ZooKeeper has it. */
    PartitionState state(String topic) {
        return znode(Layout.state(new TopicPartition(topic, 0)), PartitionState.class);
    }

    ControllerClaim controller() {
        return znode(Layout.CONTROLLER, ControllerClaim.class);
    }

    <T extends Record> T znode(String path, Class<T> type) {
        return Json.read(path, zooKeeper.read(path).orElseThrow().data(), type);
    }

    /** What the leader would propose, for joiners that have caught up in their present lives. */
    ReplicaNews.Proposal proposal(String topic, Integer... isr) {
        Placement now = placement(topic);
        List<ReplicaNews.Joiner> joiners = Stream.of(isr)
                .filter(id -> !now.inSyncReplicas().contains(id))
                .map(id -> new ReplicaNews.Joiner(
                        id, broker(id).catalog.credentials().brokerEpoch()))
                .toList();
        UUID topicId = view().topics().get(topic).id();
        return new ReplicaNews.Proposal(new TopicPartition(topic, 0), topicId, now.version(), List.of(isr), joiners);
    }

    void propose(String topic, Integer... isr) {
        broker(placement(topic).leader()).send(proposal(topic, isr));
        settle();
    }
}
