package dev.logwright.coordination.member;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.network.Handler;
import dev.logwright.coordination.ClusterSettings;
import dev.logwright.coordination.ControllerLink;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.coordination.message.Position;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;
import dev.logwright.storage.DataDirectory;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The catalog of a broker that is one of a cluster. Call it on the loop. */
public final class ClusterCatalog implements Catalog, ControllerLink {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);
    private static final long LONGEST_HAND_OVER_MILLIS = 10_000;

    private final Environment environment;
    private final ZooKeeper.Connector connector;
    private final DataDirectory directory;
    private final ClusterSettings settings;
    private final Incarnation incarnation;
    private final Office office;
    private final ClusterView view;
    private final Poller poller;
    private final Reporter reporter;
    private final Forwarder forwarder;
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private CompletableFuture<Void> handedOver = completedFuture(null);
    private Runnable watcher = () -> {};
    private @Nullable ReplicaNews news;
    private @Nullable Presence presence;
    private @Nullable Contact contact;

    public ClusterCatalog(
            Environment environment, ZooKeeper.Connector connector, DataDirectory directory, ClusterSettings settings) {
        this.environment = environment;
        this.connector = connector;
        this.directory = directory;
        this.settings = settings;
        int timeout = settings.sessionTimeoutMillis();
        incarnation = new Incarnation(environment, directory);
        office = new Office(environment, settings);
        view = new ClusterView(environment, directory, settings.brokerId(), this::onShown);
        poller = new Poller(environment, office, view, timeout, this::hasZooKeeper, this::onTrouble);
        reporter = new Reporter(environment, office, settings.brokerId(), timeout);
        forwarder = new Forwarder(environment, office, view, timeout, this::hasZooKeeper);
    }

    /** Returns what serves other brokers when this one is the controller, which it may be before it has started. */
    public List<Handler<?, ?>> handlers() {
        return office.handlers();
    }

    /**
     * Joins the cluster. The future completes once the listener has acted on the first state; until then {@link #cluster}
     * is empty, and must not be shown to clients. It fails with an {@code IOException} that says what is in the way.
     *
     * @param self where this broker is listening already
     */
    public CompletableFuture<Void> start(Node self, Listener listener, ReplicaNews replicaNews) {
        view.setListener(listener);
        news = replicaNews;
        var joining = new Joining(environment, directory, self.id());
        var broker = new LocalBroker(self, joining, incarnation, office, this::onContact, this::onTrouble);
        presence = new Presence(environment, connector, settings.sessionTimeoutMillis(), broker);
        return started;
    }

    /** Has others take over whatever they can. It completes when they have, or when that takes too long, and never fails. */
    public CompletableFuture<Void> handOver() {
        if (handedOver.isDone() && isNeeded()) {
            var waiting = new CompletableFuture<Void>();
            handedOver = waiting;
            Timer deadline = environment
                    .loop()
                    .schedule(Math.min(settings.sessionTimeoutMillis(), LONGEST_HAND_OVER_MILLIS), () -> {
                        LOG.warn(
                                "The controller has not taken over this broker's partitions. Shutting down all the same");
                        waiting.complete(null);
                    });
            environment.loop().when(waiting, done -> deadline.cancel());
        }
        reporter.leave();
        return handedOver;
    }

    /** Leaves the cluster. It completes once the listener is idle, never fails, and may be called again. */
    public CompletableFuture<Void> close() {
        poller.stop();
        reporter.stop();
        forwarder.stop();
        CompletableFuture<Void> idle = view.close();
        CompletableFuture<Void> left = presence == null ? completedFuture(null) : presence.close();
        handedOver.complete(null);
        started.completeExceptionally(new IOException("The broker was stopped before it had joined the cluster"));
        return CompletableFuture.allOf(idle, left);
    }

    /** Lets the next start keep this broker's claim to have whole logs. Call it only after they have all closed cleanly. */
    public CompletableFuture<Void> markCleanShutdown() {
        return view.isEmpty() || reporter.hasFailures() ? completedFuture(null) : incarnation.endCleanly();
    }

    /** Calls an onlooker each time that {@link #cluster} has moved on. There is room for one. */
    public void watch(Runnable onShown) {
        watcher = onShown;
    }

    /** Returns where {@link #cluster} stands among the states that controllers have published. */
    public Position position() {
        return view.position();
    }

    /** Whether this broker is the controller, and in touch with the ZooKeeper that says so. */
    public boolean isController() {
        return office.isOccupied() && hasZooKeeper();
    }

    @Override
    public Cluster cluster() {
        return view.cluster();
    }

    @Override
    public CompletableFuture<Void> submit(Change change, boolean validateOnly) {
        return forwarder.submit(change, validateOnly);
    }

    @Override
    public void replicaFailed(TopicPartition partition, UUID topicId) {
        reporter.replicaFailed(partition, topicId);
    }

    @Override
    public void announceAgain() {
        environment.loop().when(view.announceAgain(), announced -> {});
    }

    @Override
    public Credentials credentials() {
        return requireNonNull(contact, "this broker has not registered yet").credentials();
    }

    @Override
    public void newsChanged() {
        reporter.newsChanged();
    }

    private boolean hasZooKeeper() {
        return presence != null && presence.isConnected();
    }

    private void onContact(Contact next) {
        // The view would pass over all that this controller says, and the broker would serve by a stale state for ever.
        if (contact != null && next.controller().epoch() < contact.controller().epoch()) {
            throw new IllegalStateException("ZooKeeper's controller epoch has fallen from "
                    + contact.controller().epoch() + " to " + next.controller().epoch()
                    + ", as if it was restored from an older backup. This broker stops. Start it again");
        }
        if (!next.equals(contact)) {
            contact = next;
            poller.switchTo(next);
            reporter.switchTo(next);
            forwarder.switchTo(next);
        }
    }

    private void onTrouble(String sentence) {
        if (!started.completeExceptionally(new IOException(sentence))) {
            LOG.error("{}", sentence);
        }
    }

    private void onShown() {
        reporter.onState(cluster(), requireNonNull(news));
        forwarder.onState();
        if (!handedOver.isDone() && !isNeeded()) {
            handedOver.complete(null);
        }
        started.complete(null);
        watcher.run();
    }

    /** Whether this broker shares an in-sync set with another, which would wait for it or could lead in its place. */
    private boolean isNeeded() {
        return cluster().topics().values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .map(Placement::inSyncReplicas)
                .anyMatch(isr -> isr.size() > 1 && isr.contains(settings.brokerId()));
    }
}
