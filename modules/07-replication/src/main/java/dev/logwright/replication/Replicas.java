package dev.logwright.replication;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.AppendGate;
import dev.logwright.broker.partition.PartitionRules;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.broker.partition.Waits;
import dev.logwright.coordination.ControllerLink;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;
import dev.logwright.storage.Log;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** All the replicas of one broker. This is how they join it: by giving it handlers, and its partitions their rules. */
public final class Replicas implements ReplicaNews {
    private static final long SAVE_INTERVAL_MILLIS = 5_000;

    private final Context context;
    private final SavedHighWatermarks saved;
    private final Map<TopicPartition, Replica> replicas = new LinkedHashMap<>();
    private final Map<Integer, Fetcher> fetchers = new TreeMap<>();
    private List<Node> brokers = List.of();
    private Timer lagCheck = () -> {};
    private Timer nextSave = () -> {};
    private boolean stopped;

    /** Reads a file in the data directory. This waits for the disk, so do it before serving. */
    public Replicas(
            Environment environment, int self, Path dataDirectory, ReplicationRules rules, ControllerLink controller) {
        context = new Context(environment, self, rules, controller);
        saved = new SavedHighWatermarks(environment, dataDirectory);
        checkLagLater();
        saveLater();
    }

    /** Returns the handlers that serve followers, and consumers who ask about epochs. */
    public List<Handler<?, ?>> handlers(Partitions partitions) {
        return List.of(
                new ReplicaFetchHandler(context, partitions.waits(), this::leader),
                new OffsetForLeaderEpochHandler(
                        partitions, partition -> leader(partition).map(Leader::log)));
    }

    /** Takes note of where the brokers are. Call it before the partitions hear of the same state. */
    public void locate(Cluster cluster) {
        brokers = cluster.brokers();
    }

    /** Makes the replica of a log that has just been opened. */
    public PartitionRules rulesFor(
            TopicPartition partition, UUID topicId, Log log, Waits waits, ProducerMemory producers) {
        var replicaLog = new ReplicaLog(partition, topicId, log, producers, saved.take(partition, topicId));
        var replica = new Replica(context, replicaLog, this::fetcherFrom, () -> waits.changed(partition));
        replicas.put(partition, replica);
        AppendGate gate = replica.then(producers);
        return new PartitionRules(replica, gate, producers, List.of(replicaLog, producers), replica.cleanerPolicy());
    }

    @Override
    public List<Proposal> proposals() {
        return replicas.values().stream()
                .flatMap(replica -> replica.leader().flatMap(Leader::proposal).stream())
                .toList();
    }

    @Override
    public List<LogSummary> leaderlessLogs() {
        return replicas.values().stream()
                .flatMap(replica -> replica.summary().stream())
                .toList();
    }

    /** Stops leading and following, and saves the high watermarks. */
    public CompletableFuture<Void> stop() {
        stopped = true;
        lagCheck.cancel();
        nextSave.cancel();
        CompletableFuture<Void> written = save();
        replicas.values().forEach(Replica::end);
        return written;
    }

    private Optional<Leader> leader(TopicPartition partition) {
        return Optional.ofNullable(replicas.get(partition)).flatMap(Replica::leader);
    }

    private Fetcher fetcherFrom(int leader) {
        return fetchers.computeIfAbsent(leader, id -> new Fetcher(context, () -> addressOf(id)));
    }

    private Optional<Address> addressOf(int broker) {
        return stopped
                ? Optional.empty()
                : brokers.stream()
                        .filter(node -> node.id() == broker)
                        .map(Node::address)
                        .findFirst();
    }

    /** A follower that has stopped sends nothing, so only a timer can notice it. */
    private void checkLagLater() {
        long interval = Math.max(1, context.rules().maxLagMillis() / 4);
        lagCheck = context.environment().loop().schedule(interval, () -> {
            replicas.values().forEach(replica -> replica.leader().ifPresent(Leader::dropLaggards));
            checkLagLater();
        });
    }

    private void saveLater() {
        nextSave = context.environment().loop().schedule(SAVE_INTERVAL_MILLIS, () -> {
            context.environment().loop().when(save(), done -> {
                if (!stopped) {
                    saveLater();
                }
            });
        });
    }

    private CompletableFuture<Void> save() {
        replicas.values().removeIf(Replica::hasEnded);
        return saved.save(replicas.values().stream().map(Replica::log).toList());
    }
}
