package dev.logwright.broker.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.DataDirectory;
import dev.logwright.wire.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The catalog of a broker that is alone. A change is judged, then written to disk, then acted on, and only then shown to
 * clients, so no record is ever acknowledged in a topic that a crash could forget. Changes that arrive meanwhile are
 * made together in the next round.
 */
public final class StandaloneCatalog implements Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(StandaloneCatalog.class);
    private static final int MOST_PENDING = 5_000;

    private record Pending(Consumer<StandaloneRound> edit, CompletableFuture<Void> outcome) {}

    private final Environment environment;
    private final DataDirectory directory;
    private final CatalogRules rules;
    private final FoundOnDisk found;
    private final List<Pending> pending = new ArrayList<>();
    private Listener listener = ignored -> completedFuture(null);
    private Cluster cluster;
    /** Whether a round is due or under way. Until {@link #start} it is true, so that changes wait. */
    private boolean busy = true;

    /** Reads the catalog from a data directory. This waits for the disk, so do it before serving. */
    public StandaloneCatalog(Environment environment, DataDirectory directory, int brokerId, CatalogRules rules)
            throws IOException {
        this.environment = environment;
        this.directory = directory;
        this.rules = rules;
        found = FoundOnDisk.read(environment.disk(), directory, brokerId);
        cluster = new Cluster(directory.clusterId(), brokerId, List.of(), found.topics());
    }

    /** Shows the listener the topics that were found, and begins to take changes. */
    public CompletableFuture<Void> start(Listener listener) {
        this.listener = listener;
        return listener.onChange(cluster)
                .thenCompose(opened -> found.finishDeletions())
                .thenRun(this::nextRound);
    }

    /** Makes the broker known to clients, once it is listening. */
    public CompletableFuture<Void> register(Node self) {
        return enqueue(round -> round.register(self));
    }

    /** Completes when every change asked for so far has been made or refused. */
    public CompletableFuture<Void> settle() {
        return enqueue(round -> {}).exceptionally(failure -> null);
    }

    @Override
    public Cluster cluster() {
        return cluster;
    }

    @Override
    public CompletableFuture<Void> submit(Change change, boolean validateOnly) {
        if (pending.size() >= MOST_PENDING) {
            return CompletableFuture.failedFuture(new Refusal(
                    ErrorCode.POLICY_VIOLATION,
                    "more than " + MOST_PENDING + " changes to topics are waiting; try again"));
        }
        return enqueue(round -> round.apply(change, validateOnly));
    }

    /** Every round ends by showing the listener its state, even one that changes nothing. */
    @Override
    public void announceAgain() {
        var unused = settle();
    }

    @Override
    public void replicaFailed(TopicPartition partition, UUID topicId) {
        // Nobody waits for this. If it shares a round that fails, requests for the partition still get a storage error.
        var unused = enqueue(round -> round.takeOffline(partition, topicId));
    }

    private CompletableFuture<Void> enqueue(Consumer<StandaloneRound> edit) {
        var change = new Pending(edit, new CompletableFuture<>());
        pending.add(change);
        if (!busy) {
            busy = true;
            environment.loop().execute(this::nextRound);
        }
        return change.outcome();
    }

    private void nextRound() {
        busy = !pending.isEmpty();
        if (!busy) {
            return;
        }
        var round = new StandaloneRound(cluster, rules, environment.random());
        List<Pending> changes = List.copyOf(pending);
        pending.clear();
        // Even a refusal waits for the write: "already exists" is true only if the earlier change succeeds.
        List<Runnable> verdicts =
                changes.stream().map(change -> judge(change, round)).toList();
        Cluster next = round.result();
        var saved = round.needsSaving() ? save(next) : CompletableFuture.<Void>completedFuture(null);
        environment.loop().when(saved, done -> publish(next, verdicts), failure -> abandon(changes, failure));
    }

    /** Tries a change in the round, and returns what will tell its caller the outcome. */
    private static Runnable judge(Pending change, StandaloneRound round) {
        try {
            change.edit().accept(round);
            return () -> change.outcome().complete(null);
        } catch (Refusal refusal) {
            return () -> change.outcome().completeExceptionally(refusal);
        }
    }

    private CompletableFuture<Void> save(Cluster next) {
        List<Topic> deleted = cluster.topics().values().stream()
                .filter(topic -> !next.topics().containsKey(topic.name()))
                .toList();
        var file = new CatalogFile(next.topics().values(), deleted);
        return environment.loop().offload(() -> {
            file.write(environment.disk(), directory.path());
            return null;
        });
    }

    private void publish(Cluster next, List<Runnable> verdicts) {
        environment.loop().when(listener.onChange(next), ready -> {
            cluster = next;
            verdicts.forEach(Runnable::run);
            nextRound();
        });
    }

    private void abandon(List<Pending> changes, Throwable failure) {
        if (!(failure instanceof IOException)) {
            throw new IllegalStateException("could not save the catalog", failure);
        }
        LOG.error("Could not save {}: {}", CatalogFile.NAME, failure.getMessage());
        var refusal =
                new Refusal(ErrorCode.KAFKA_STORAGE_ERROR, "the change could not be saved: " + failure.getMessage());
        changes.forEach(change -> change.outcome().completeExceptionally(refusal));
        nextRound();
    }
}
