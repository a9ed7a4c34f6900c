package dev.logwright.coordination.member;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Node;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.Errand;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.UnreadableZnodeException;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.storage.StorageException;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a broker does within one ZooKeeper session. It never acts on what an event says. Whatever happens, it looks again
 * at all that should hold: that this is its cluster, that it is registered, and that there is a controller.
 */
final class Session implements ZooKeeper.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);
    private static final long RETRY_MILLIS = 100;
    private static final long SLOW_RETRY_MILLIS = 2_000;

    /** A dead broker's session ends within its timeout and one of ZooKeeper's ticks, which is at most half as long. */
    private static final int PATIENCE_SESSIONS = 2;

    private static final long NOT_WAITING = Long.MAX_VALUE;

    private final Environment environment;
    private final LocalBroker broker;
    private final Runnable onLost;
    private final Errand check;
    private @Nullable ZooKeeper zooKeeper;
    private @Nullable Candidacy candidacy;
    private @Nullable String secret;
    private long waitingSince = NOT_WAITING;
    private boolean suspended;
    private boolean over;

    Session(Environment environment, LocalBroker broker, Runnable onLost) {
        this.environment = environment;
        this.broker = broker;
        this.onLost = onLost;
        this.check = new Errand(environment.loop(), this::check);
    }

    void begin(ZooKeeper connected) {
        zooKeeper = connected;
        candidacy = new Candidacy(connected, broker, this::recoverFrom);
        connected.watch(Layout.CONTROLLER, check::request);
        connected.watch(Layout.BROKERS, () -> {
            broker.office().brokersChanged();
            check.request();
        });
        check.request();
    }

    boolean isConnected() {
        return !over && !suspended;
    }

    CompletableFuture<Void> close() {
        over = true;
        check.stop();
        if (candidacy != null) {
            candidacy.withdraw();
        }
        return zooKeeper == null ? completedFuture(null) : zooKeeper.close();
    }

    /** A controller need do nothing about this: it cannot write, and so it publishes nothing. */
    @Override
    public void onSuspended() {
        suspended = true;
        // An ensemble that has been away gives every session its whole timeout again.
        waitingSince = NOT_WAITING;
    }

    @Override
    public void onReconnected() {
        suspended = false;
        check.request();
    }

    @Override
    public void onLost() {
        if (!over) {
            environment.loop().when(close(), closed -> {});
            onLost.run();
        }
    }

    private CompletableFuture<Void> check() {
        ZooKeeper connected = zooKeeper;
        if (connected == null) {
            return completedFuture(null);
        }
        CompletableFuture<String> joined = secret == null ? broker.joining().join(connected) : completedFuture(secret);
        return joined.thenCompose(known -> register(connected, known)).exceptionally(failure -> {
            recoverFrom(Failures.cause(failure));
            return null;
        });
    }

    private CompletableFuture<Void> register(ZooKeeper connected, String clusterSecret) {
        secret = clusterSecret;
        Node self = broker.self();
        return broker.incarnation()
                .registration(self)
                .thenCompose(
                        registration -> BrokerRegistration.register(connected, self.id(), Json.write(registration)))
                .thenCompose(epoch -> {
                    if (epoch.isEmpty()) {
                        awaitPredecessor(connected);
                        return completedFuture(null);
                    }
                    waitingSince = NOT_WAITING;
                    return requireNonNull(candidacy)
                            .stand(new Credentials(self.id(), epoch.getAsLong(), clusterSecret));
                });
    }

    /** The id is taken, most likely by this broker's last life, whose session has yet to expire. */
    private void awaitPredecessor(ZooKeeper connected) {
        long now = environment.clock().monotonicMillis();
        long patience = (long) PATIENCE_SESSIONS * connected.sessionTimeoutMillis();
        int id = broker.self().id();
        if (waitingSince == NOT_WAITING) {
            waitingSince = now;
            LOG.info("Broker {} is still registered. Waiting up to {} ms for that session to expire", id, patience);
        }
        if (now - waitingSince >= patience) {
            throw new JoinException("Another broker with the id " + id + " is running: " + Layout.broker(id)
                    + " has stayed in ZooKeeper for " + patience
                    + " ms. Stop that one, or give this one another broker.id");
        }
        check.requestIn(waitingSince + patience - now);
    }

    /** Looks again later, if this is trouble that can pass. Anything else is a bug, and stops the broker. */
    private void recoverFrom(Throwable failure) {
        if (over) {
            return;
        }
        if (failure instanceof ZooKeeperException trouble) {
            switch (trouble.kind()) {
                case SESSION_OVER -> onLost();
                case CONNECTION_LOST -> check.requestIn(RETRY_MILLIS);
                case REFUSED -> reportObstacle(trouble);
                case NO_NODE, NODE_EXISTS, BAD_VERSION, NOT_EMPTY -> {
                    LOG.warn("Someone else has written to ZooKeeper: {}", trouble.getMessage());
                    check.requestIn(SLOW_RETRY_MILLIS);
                }
            }
        } else if (failure instanceof JoinException
                || failure instanceof UnreadableZnodeException
                || failure instanceof StorageException
                || failure instanceof IOException) {
            reportObstacle(failure);
        } else {
            throw new CompletionException(failure);
        }
    }

    private void reportObstacle(Throwable failure) {
        check.requestIn(SLOW_RETRY_MILLIS);
        broker.onTrouble().accept(String.valueOf(failure.getMessage()));
    }
}
