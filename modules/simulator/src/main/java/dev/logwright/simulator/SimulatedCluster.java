package dev.logwright.simulator;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.simulator.check.Checks;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.trace.Violation;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Production brokers and ZooKeeper in the caller's own thread, with the invariants checked after every step.
 *
 * <pre>
 * var cluster = SimulatedCluster.start(seed, 3, settings);
 * TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
 * cluster.write(orders, "first");
 * cluster.leader(orders).kill();
 * cluster.write(orders, "second");
 * cluster.healAndVerify();
 * </pre>
 *
 * <p>Time passes only inside this class's methods. Any of them throws a {@link Violation} if an invariant breaks
 * meanwhile, or if what it waits for does not happen in a simulated minute. The invariants are those of a cluster that
 * is set up to be safe: to show a loss, first call {@link Trace#expectLosses}.
 */
public final class SimulatedCluster {
    /** Short timeouts, so that a fail-over takes little simulated time, and the safe number of replicas in sync. */
    private static final String USUAL_SETTINGS = """
            zookeeper.session.timeout.ms=2000 zookeeper.connection.timeout.ms=2000 replica.lag.time.max.ms=3000
            replica.fetch.wait.max.ms=250 replica.socket.timeout.ms=2000 auto.leader.rebalance.enable=false
            min.insync.replicas=2 auto.create.topics.enable=false
            offsets.topic.num.partitions=1 offsets.commit.timeout.ms=1000 transaction.state.log.num.partitions=1
            group.initial.rebalance.delay.ms=0 group.min.session.timeout.ms=500
            log.cleaner.backoff.ms=500 log.retention.check.interval.ms=500""";

    private final World world;
    private final Checks checks;
    private final Caller caller;
    private final Operator operator;

    /** Makes a cluster with no brokers yet. */
    public SimulatedCluster(long seed) {
        world = new World(seed);
        checks = new Checks(world);
        caller = new Caller(world, "operator");
        operator = new Operator(world, caller);
    }

    /** Starts brokers 1 to {@code brokers}, one after another, so that broker 1 is the controller. */
    public static SimulatedCluster start(long seed, int brokers, Map<String, String> settings) {
        var cluster = new SimulatedCluster(seed);
        for (int i = 0; i < brokers; i++) {
            cluster.addBroker(settings);
        }
        return cluster;
    }

    /** Reads settings written as {@code name=value}, with spaces between them. */
    public static Map<String, String> settings(String text) {
        Map<String, String> settings = new TreeMap<>();
        for (String setting : text.strip().split("\\s+", -1)) {
            int equals = setting.indexOf('=');
            if (equals > 0) {
                settings.put(setting.substring(0, equals), setting.substring(equals + 1));
            } else if (!setting.isEmpty()) {
                throw new IllegalArgumentException("'" + setting + "' is not of the form name=value");
            }
        }
        return settings;
    }

    /** Starts a broker with the next id, and waits until it serves. */
    public SimulatedBroker addBroker(Map<String, String> settings) {
        SimulatedBroker broker = addMachine(settings);
        start(broker);
        return broker;
    }

    /** Adds a broker with the next id, and leaves it down. */
    public SimulatedBroker addMachine(Map<String, String> settings) {
        Map<String, String> all = settings(USUAL_SETTINGS);
        all.putAll(settings);
        return world.addBroker(all);
    }

    /** Starts a broker that is down, and waits until it serves. */
    public void start(SimulatedBroker broker) {
        broker.start();
        await(broker.host() + " to start", broker::isServing);
    }

    public SimulatedBroker broker(int id) {
        return world.broker(id);
    }

    /** Waits until ZooKeeper names a controller that is serving. */
    public SimulatedBroker controller() {
        await(
                "a controller",
                () -> world.decisions().controller().filter(this::isServing).isPresent());
        return broker(world.decisions().controller().orElseThrow());
    }

    /** Waits until ZooKeeper names a leader that is serving, and that leader knows it. */
    public SimulatedBroker leader(TopicPartition partition) {
        await(
                "a leader for " + partition,
                () -> world.decisions()
                        .leaderOf(partition)
                        .filter(this::isServing)
                        .flatMap(id -> broker(id).replica(partition))
                        .filter(replica ->
                                replica.leaderEpoch() == decision(partition).leaderEpoch())
                        .isPresent());
        return broker(decision(partition).leader());
    }

    /** Returns what ZooKeeper says about a partition at this moment. */
    public Decision decision(TopicPartition partition) {
        return world.decisions()
                .about(partition)
                .orElseThrow(() -> new IllegalArgumentException("there is no partition " + partition));
    }

    /** Makes a topic whose replicas the controller places. */
    public List<TopicPartition> createTopic(String name, int partitions, int replicas, Map<String, String> settings) {
        return operator.createTopic(name, partitions, replicas, List.of(), settings);
    }

    /** Makes a topic with each partition on the given brokers, of which the first leads. */
    public List<TopicPartition> createTopic(String name, List<List<Integer>> replicas, Map<String, String> settings) {
        return operator.createTopic(name, Operator.FROM_ASSIGNMENT, Operator.FROM_ASSIGNMENT, replicas, settings);
    }

    /** Makes a topic of one partition, on these brokers. */
    public TopicPartition createPartition(String topic, Integer... brokers) {
        return createTopic(topic, List.of(List.of(brokers)), new TreeMap<>()).get(0);
    }

    /** Starts to move a partition to these brokers. */
    public void reassign(TopicPartition partition, List<Integer> brokers) {
        operator.reassign(partition, brokers);
    }

    /** Gives each partition to its first replica, if that is in sync. */
    public void electPreferredLeaders() {
        operator.electPreferredLeaders();
    }

    /** Writes at {@code acks=all} until it is acknowledged, and returns the offset. A retry can leave a duplicate. */
    public long write(TopicPartition partition, String value) {
        return write(partition, null, value);
    }

    /** As the other {@code write}, with a key. No value makes a tombstone. */
    public long write(TopicPartition partition, @Nullable String key, @Nullable String value) {
        var record = new Content(key, value);
        long offset = operator.write(partition, record);
        trace().add(Kind.CLIENT, "client", partition, "is told that " + record + " is safe at offset " + offset);
        return offset;
    }

    /** Reads all that a consumer can see, by offset. */
    public NavigableMap<Long, Content> read(TopicPartition partition) {
        return operator.read(partition);
    }

    /** Returns a client that asks any broker you like, once. Its futures complete as time passes. */
    public Caller caller() {
        return caller;
    }

    /** Returns a new process for a client's core to run in. {@link World#newProcess} makes one that can be killed. */
    public Environment newClient(String host) {
        return world.environmentOf(world.newProcess(host));
    }

    /** Returns the value for a client's {@code bootstrap.servers}. */
    public String bootstrapServers() {
        return world.brokers().stream()
                .map(broker -> broker.address().toString())
                .collect(Collectors.joining(","));
    }

    public void advance(long millis) {
        world.runUntil(() -> false, millis);
    }

    /** Lets time pass until the condition holds. If it never does, {@code what} follows "waited in vain for". */
    public void await(String what, BooleanSupplier condition) {
        if (!world.runUntil(condition, Operator.PATIENCE_MILLIS)) {
            throw world.fatal(Invariant.THE_SCRIPT_GOES_ON, Operator.gaveUp(what));
        }
    }

    /** Waits for a future of a client in this cluster, and joins it. */
    public <T> T await(CompletableFuture<T> future) {
        await("an answer", future::isDone);
        return future.join();
    }

    /** Ends every fault, starts every broker, and waits until every partition is whole. Stop all writers first. */
    public void heal() {
        world.heal();
        checks.awaitRecovery();
    }

    /** Heals the cluster, and then verifies it. */
    public void healAndVerify() {
        heal();
        verify();
    }

    /** Reads every log of a cluster that is whole, and looks for everything that any client was ever promised. */
    public void verify() {
        checks.auditLogs(caller);
        checks.auditTransactions();
        checks.requireNothingLost(operator::read);
        world.throwViolation();
    }

    /** Gives the network, ZooKeeper, and the rest of what a fault may want. */
    public World world() {
        return world;
    }

    public Checks checks() {
        return checks;
    }

    public Trace trace() {
        return world.trace();
    }

    Operator operator() {
        return operator;
    }

    private boolean isServing(int id) {
        return broker(id).isServing();
    }
}
