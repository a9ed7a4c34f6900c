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
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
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
    private final Presence.Candidate candidate;
    private final Runnable onLost;
    private final Errand check;
    private @Nullable ZooKeeper zooKeeper;
    private @Nullable Candidacy candidacy;
    private @Nullable String secret;
    private long waitingSince = NOT_WAITING;
    private boolean suspended;
    private boolean over;

    Session(Environment environment, Presence.Candidate candidate, Runnable onLost) {
        this.environment = environment;
        this.candidate = candidate;
        this.onLost = onLost;
        this.check = new Errand(environment.loop(), this::check);
    }

    void begin(ZooKeeper connected) {
        zooKeeper = connected;
        candidacy = new Candidacy(connected, candidate, this::setBack);
        connected.watch(Layout.CONTROLLER, check::request);
        connected.watch(Layout.BROKERS, () -> {
            candidate.office().brokersChanged();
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
        return (secret == null ? candidate.joining().join(connected) : completedFuture(secret))
                .thenCompose(known -> register(connected, known))
                .exceptionally(failure -> {
                    setBack(Failures.cause(failure));
                    return null;
                });
    }

    private CompletableFuture<Void> register(ZooKeeper connected, String clusterSecret) {
        secret = clusterSecret;
        Node self = candidate.self();
        return candidate
                .incarnation()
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

    private void awaitPredecessor(ZooKeeper connected) {
        long now = environment.clock().monotonicMillis();
        long patience = (long) PATIENCE_SESSIONS * connected.sessionTimeoutMillis();
        int id = candidate.self().id();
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

    private void setBack(Throwable failure) {
        if (over) {
            return;
        }
        if (failure instanceof ZooKeeperException refused && refused.kind() != Kind.REFUSED) {
            if (refused.kind() == Kind.SESSION_OVER) {
                onLost();
            } else if (refused.kind() == Kind.CONNECTION_LOST) {
                check.requestIn(RETRY_MILLIS);
            } else {
                LOG.warn("Someone else has written to ZooKeeper: {}", refused.getMessage());
                check.requestIn(SLOW_RETRY_MILLIS);
            }
        } else if (failure instanceof ZooKeeperException
                || failure instanceof JoinException
                || failure instanceof UnreadableZnodeException
                || failure instanceof StorageException
                || failure instanceof IOException) {
            check.requestIn(SLOW_RETRY_MILLIS);
            candidate.onTrouble().accept(String.valueOf(failure.getMessage()));
        } else {
            throw new CompletionException(failure);
        }
    }
}
