package dev.logwright.broker.partition;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.settings.TopicConfig;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.Log;
import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a {@link Partition} for every replica that the catalog gives this broker, and for no other. */
public final class Partitions implements Catalog.Listener {
    /** In place of a leader epoch: the client does not know it, and wants no check. */
    public static final int ANY_EPOCH = -1;

    private static final Logger LOG = LoggerFactory.getLogger(Partitions.class);
    private static final long RETRY_MILLIS = 10_000;

    private record Assignment(TopicPartition id, UUID topicId, TopicConfig config, Placement placement) {}

    private final EventLoop loop;
    private final int self;
    private final DataDirectory directory;
    private final Catalog catalog;
    private final Map<String, String> topicDefaults;
    private final PartitionRules.Factory rules;
    private final Waits waits;
    private final Map<TopicPartition, Partition> open = new LinkedHashMap<>();
    private Map<TopicPartition, Assignment> assigned = new LinkedHashMap<>();
    private Timer retry = () -> {};
    private boolean stopped;

    public Partitions(
            EventLoop loop,
            int self,
            DataDirectory directory,
            Catalog catalog,
            Map<String, String> topicDefaults,
            PartitionRules.Factory rules) {
        this.loop = loop;
        this.self = self;
        this.directory = directory;
        this.catalog = catalog;
        this.topicDefaults = topicDefaults;
        this.rules = rules;
        this.waits = new Waits(loop);
    }

    /**
     * Returns a partition that this broker leads, or throws the {@link Refusal} that tells a client what to do instead.
     *
     * @param clientsEpoch the leader epoch that the client believes in
     */
    public Partition leading(TopicPartition id, int clientsEpoch) {
        Partition partition = open.get(id);
        if (partition == null) {
            throw whyAbsent(id);
        }
        partition.offlineReason().ifPresent(reason -> {
            throw new Refusal(ErrorCode.KAFKA_STORAGE_ERROR, id + " is offline: " + reason);
        });
        if (!partition.isLeading()) {
            throw new Refusal(ErrorCode.NOT_LEADER_OR_FOLLOWER, "this broker does not lead " + id);
        }
        if (clientsEpoch != ANY_EPOCH && clientsEpoch != partition.leaderEpoch()) {
            throw new Refusal(
                    clientsEpoch < partition.leaderEpoch()
                            ? ErrorCode.FENCED_LEADER_EPOCH
                            : ErrorCode.UNKNOWN_LEADER_EPOCH,
                    id + " is in leader epoch " + partition.leaderEpoch() + ", not " + clientsEpoch);
        }
        return partition;
    }

    public Waits waits() {
        return waits;
    }

    /** Stops retrying the logs that could not be opened. The open ones are the data directory's to close. */
    public void stop() {
        stopped = true;
    }

    @Override
    public CompletableFuture<Void> onChange(Cluster cluster) {
        Map<TopicPartition, Assignment> before = assigned;
        assigned = assignmentsIn(cluster);
        List<Assignment> ended = before.values().stream()
                .filter(old -> {
                    Assignment now = assigned.get(old.id());
                    return now == null || !now.topicId().equals(old.topicId());
                })
                .toList();
        List<Assignment> due = assigned.values().stream()
                .filter(now -> !now.equals(before.get(now.id())) || !open.containsKey(now.id()))
                .toList();
        return Futures.each(ended, this::remove)
                .thenCompose(removed -> Futures.each(due, this::openOrUpdate))
                .thenRun(this::retryLaterIfIncomplete);
    }

    public List<Partition> all() {
        return List.copyOf(open.values());
    }

    private Map<TopicPartition, Assignment> assignmentsIn(Cluster cluster) {
        var assignments = new LinkedHashMap<TopicPartition, Assignment>();
        // Most topics have the same settings, which are then parsed only once.
        var configs = new LinkedHashMap<Map<String, String>, TopicConfig>();
        for (Topic topic : cluster.topics().values()) {
            TopicConfig config = configs.computeIfAbsent(topic.settings(), own -> TopicConfig.of(own, topicDefaults));
            for (int index = 0; index < topic.partitions().size(); index++) {
                var id = new TopicPartition(topic.name(), index);
                Placement placement = topic.partitions().get(index);
                if (placement.replicas().contains(self)) {
                    assignments.put(id, new Assignment(id, topic.id(), config, placement));
                }
            }
        }
        return assignments;
    }

    private CompletableFuture<Void> remove(Assignment ended) {
        Partition partition = open.remove(ended.id());
        if (partition != null) {
            partition.resign();
        }
        return reporting("delete", ended.id(), () -> directory.deleteLog(ended.id(), ended.topicId()));
    }

    /** A log that could not be made, perhaps for lack of space, is tried again when the catalog next announces. */
    private void retryLaterIfIncomplete() {
        retry.cancel();
        if (open.size() < assigned.size()) {
            retry = loop.schedule(RETRY_MILLIS, () -> {
                if (!stopped) {
                    catalog.announceAgain();
                }
            });
        }
    }

    private CompletableFuture<Void> openOrUpdate(Assignment assignment) {
        Partition partition = open.get(assignment.id());
        if (partition != null) {
            return partition.update(assignment.config(), assignment.placement(), self);
        }
        return reporting("open", assignment.id(), () -> openLog(assignment).thenCompose(log -> serve(assignment, log)));
    }

    private CompletableFuture<Log> openLog(Assignment assignment) {
        TopicPartition id = assignment.id();
        return directory.openLog(id, assignment.topicId(), assignment.config().log(), offlineReason -> {
            waits.changed(id);
            catalog.replicaFailed(id, assignment.topicId());
        });
    }

    private CompletableFuture<Void> serve(Assignment assignment, Log log) {
        PartitionRules itsRules = rules.rulesFor(assignment.id(), assignment.topicId(), log, waits);
        return Futures.each(itsRules.derived(), DerivedState::rebuild).thenCompose(rebuilt -> {
            var partition =
                    new Partition(assignment.id(), assignment.topicId(), log, assignment.config(), itsRules, waits);
            open.put(assignment.id(), partition);
            return partition.update(assignment.config(), assignment.placement(), self);
        });
    }

    /** One partition's trouble with the disk must not hold up the others. */
    private static CompletableFuture<Void> reporting(
            String verb, TopicPartition id, Supplier<CompletableFuture<Void>> work) {
        return Refusal.answering(() -> Storage.start(work), refusal -> {
            LOG.error("Could not {} {}: {}", verb, id, refusal.reason());
            return null;
        });
    }

    private Refusal whyAbsent(TopicPartition id) {
        if (catalog.cluster().placementOf(id).isEmpty()) {
            return new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "there is no such partition");
        }
        return assigned.containsKey(id)
                ? new Refusal(ErrorCode.KAFKA_STORAGE_ERROR, "the log of " + id + " is not open")
                : new Refusal(ErrorCode.NOT_LEADER_OR_FOLLOWER, "this broker has no replica of " + id);
    }
}
