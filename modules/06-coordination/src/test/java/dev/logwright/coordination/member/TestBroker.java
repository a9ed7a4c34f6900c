package dev.logwright.coordination.member;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.catalog.CatalogRules;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.ConnectionLimits;
import dev.logwright.broker.network.Sessions;
import dev.logwright.coordination.ClusterSettings;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.coordination.zookeeper.simulated.ZooKeeperLink;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.LogConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** One machine of a {@link TestCluster}, through all the lives of its broker. */
final class TestBroker implements ReplicaNews {
    static final Path DATA = Path.of("/data");

    final int id;
    final ZooKeeperLink link;
    SimulatedDisk disk;
    String rack;
    SimulatedProcess process;
    DataDirectory directory;
    ClusterCatalog catalog;

    /** Every state that the present life has been shown. */
    final List<Cluster> shown = new ArrayList<>();

    /** What it says of each of its logs that has no leader. */
    int lastEpoch;

    long startOffset;
    long endOffset;

    private final TestCluster cluster;
    private final String host;
    private final List<Proposal> proposals = new ArrayList<>();
    private Map<TopicPartition, UUID> held = new TreeMap<>();
    private int lives;

    TestBroker(TestCluster cluster, int id, String host) {
        this.cluster = cluster;
        this.id = id;
        this.host = host;
        link = cluster.zooKeeper.link(host);
        wipe();
    }

    void wipe() {
        disk = new SimulatedDisk(cluster.seed + id);
    }

    /** Starts a process that has opened the data directory, and no more. */
    Environment boot() {
        process = new SimulatedProcess(cluster.world, host);
        var random = new SplittableRandom(Objects.hash(cluster.seed, host, lives++));
        var environment = new Environment(process, cluster.world, random, disk, cluster.network.join(process));
        directory = DataDirectory.open(environment, DATA, id);
        return environment;
    }

    CompletableFuture<Void> start() {
        Environment environment = boot();
        shown.clear();
        proposals.clear();
        held = new TreeMap<>();
        var rules = new CatalogRules(cluster.maxPartitions, Map.of());
        var settings = new ClusterSettings(id, TestCluster.SESSION_MILLIS, rules, cluster.autoRebalance, 5_000);
        catalog = new ClusterCatalog(environment, link.connector(process), directory, settings);
        var sessions =
                new Sessions(environment, catalog.handlers(), new ConnectionLimits(100 << 20, 1 << 30, 100, 100, -1));
        return environment
                .network()
                .listen(new Address(host, 9092), sessions::accept)
                .thenCompose(port -> catalog.start(new Node(id, port.address(), rack), this::actOn, this));
    }

    /** Returns the sentence with which a start fails. */
    String refusalToStart() {
        Throwable failure = cluster.world.await(start().handle((started, thrown) -> thrown));
        assertThat(failure).as("the broker should not have started").isNotNull();
        assertThat(Failures.cause(failure)).isInstanceOf(IOException.class);
        stop();
        return Failures.cause(failure).getMessage();
    }

    boolean isRunning() {
        return process != null && process.isAlive() && !process.isPaused() && !shown.isEmpty();
    }

    void stop() {
        cluster.world.await(catalog.handOver()
                .thenCompose(done -> catalog.close())
                .thenCompose(done -> directory.close())
                .thenCompose(done -> catalog.markCleanShutdown()));
        kill();
        cluster.settle();
    }

    void kill() {
        process.kill();
        disk.killProcess();
    }

    void send(Proposal proposal) {
        proposals.add(proposal);
        catalog.newsChanged();
    }

    List<String> logs() {
        return directory.partitions().stream().map(TopicPartition::toString).toList();
    }

    @Override
    public List<Proposal> proposals() {
        return proposals;
    }

    @Override
    public List<LogSummary> leaderlessLogs() {
        var summaries = new ArrayList<LogSummary>();
        held.forEach((partition, topicId) -> {
            Placement placement = shown.get(shown.size() - 1)
                    .topics()
                    .get(partition.topic())
                    .partitions()
                    .get(partition.partition());
            if (placement.leader() == NO_LEADER) {
                summaries.add(
                        new LogSummary(partition, topicId, placement.leaderEpoch(), lastEpoch, startOffset, endOffset));
            }
        });
        return summaries;
    }

    /** Makes and deletes logs as a real broker does. */
    private CompletableFuture<Void> actOn(Cluster state) {
        shown.add(state);
        Map<TopicPartition, UUID> before = held;
        held = new TreeMap<>();
        for (Topic topic : state.topics().values()) {
            for (int index = 0; index < topic.partitions().size(); index++) {
                if (topic.partitions().get(index).replicas().contains(id)) {
                    held.put(new TopicPartition(topic.name(), index), topic.id());
                }
            }
        }
        if (!cluster.keepsLogs) {
            return completedFuture(null);
        }
        var work = new ArrayList<CompletableFuture<?>>();
        before.entrySet().removeIf(log -> log.getValue().equals(held.get(log.getKey())));
        before.forEach((partition, topicId) -> work.add(directory.deleteLog(partition, topicId)));
        held.forEach((partition, topicId) ->
                work.add(directory.openLog(partition, topicId, LogConfig.DEFAULT, offline -> {})));
        return CompletableFuture.allOf(work.toArray(CompletableFuture<?>[]::new));
    }
}
