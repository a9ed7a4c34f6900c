package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.message.Position;
import dev.logwright.coordination.znode.Tombstone;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.DataDirectory;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The cluster as this broker knows it. It only ever moves forward, and the broker acts on each state before clients see it. */
final class ClusterView {
    private static final int NO_CONTROLLER = -1;

    private final DataDirectory directory;
    private final PlanVersions plans;
    private final int self;
    private final Runnable onShown;
    private Catalog.Listener listener = ignored -> completedFuture(null);
    private Cluster cluster;
    private Position position = Position.NOWHERE;

    /** The listener hears of one state at a time, so each announcement waits for this. */
    private CompletableFuture<Void> announced = completedFuture(null);

    private boolean closed;

    ClusterView(Environment environment, DataDirectory directory, int self, Runnable onShown) {
        this.directory = directory;
        this.plans = new PlanVersions(environment, directory.path());
        this.self = self;
        this.onShown = onShown;
        this.cluster = new Cluster(directory.clusterId(), NO_CONTROLLER, List.of(), new TreeMap<>());
    }

    void setListener(Catalog.Listener next) {
        listener = next;
    }

    Cluster cluster() {
        return cluster;
    }

    Position position() {
        return position;
    }

    /** Whether the broker has yet to act on its first state. */
    boolean isEmpty() {
        return position.equals(Position.NOWHERE);
    }

    /** Takes the answer to a poll that was made from the present position. A replaced controller's is passed over. */
    CompletableFuture<Void> accept(Poll.Response state) {
        return inTurn(() -> {
            if (!state.position().isAfter(position)) {
                return completedFuture(null);
            }
            var next = new Cluster(directory.clusterId(), state.controller(), state.brokers(), topicsAfter(state));
            return plans.witness(state)
                    .thenCompose(noted -> isEmpty() ? removeLeftovers(next, state.deleted()) : completedFuture(null))
                    .thenCompose(tidied -> listener.onChange(next))
                    .thenRun(() -> {
                        cluster = next;
                        position = state.position();
                        onShown.run();
                    });
        });
    }

    CompletableFuture<Void> announceAgain() {
        return inTurn(() -> isEmpty() ? completedFuture(null) : listener.onChange(cluster));
    }

    /** Completes when the listener is idle, which it then stays. */
    CompletableFuture<Void> close() {
        closed = true;
        return announced.exceptionally(failure -> null);
    }

    private CompletableFuture<Void> inTurn(Supplier<CompletableFuture<Void>> announcement) {
        CompletableFuture<Void> before = announced;
        var mine = new CompletableFuture<Void>();
        // The listener may itself ask for an announcement, which has to find this one in place.
        announced = mine;
        return before.thenCompose(idle -> closed ? completedFuture(null) : announcement.get())
                .whenComplete((done, failure) -> mine.complete(null));
    }

    /** Only the first state needs this. From then on the listener sees each log leave, and deletes it. */
    private CompletableFuture<List<Void>> removeLeftovers(Cluster first, List<Tombstone> deleted) {
        return new Leftovers(directory, self, first, deleted).remove();
    }

    /** A topic that has not changed stays the same object, which lets the listener skip it. */
    private SortedMap<String, Topic> topicsAfter(Poll.Response state) {
        SortedMap<String, Topic> before = cluster.topics();
        SortedMap<String, Topic> after = state.whole() ? new TreeMap<>() : new TreeMap<>(before);
        state.deleted().forEach(tombstone -> after.remove(tombstone.topic()));
        for (Poll.TopicEntry entry : state.topics()) {
            Topic topic = entry.update(after.get(entry.name()));
            Topic known = before.get(topic.name());
            after.put(topic.name(), topic.equals(known) ? known : topic);
        }
        if (state.whole()) {
            var deleted = new LinkedHashSet<>(state.deleted());
            before.values().forEach(topic -> requireAccountedFor(topic, after.get(topic.name()), deleted));
        }
        return after;
    }

    /** The listener deletes the logs of a topic that has gone. That ZooKeeper has lost a topic is no reason to. */
    private void requireAccountedFor(Topic topic, @Nullable Topic now, Set<Tombstone> deleted) {
        boolean vanished = (now == null || !now.id().equals(topic.id()))
                && !deleted.contains(new Tombstone(topic.name(), topic.id()));
        if (vanished
                && topic.partitions().stream()
                        .anyMatch(partition -> partition.replicas().contains(self))) {
            throw new IllegalStateException(
                    "The topic " + topic.name() + " is gone from ZooKeeper, but was never deleted."
                            + " This broker stops rather than remove its logs. Started again, it will leave them where they are");
        }
    }
}
