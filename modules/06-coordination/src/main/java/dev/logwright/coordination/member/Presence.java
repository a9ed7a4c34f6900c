package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.coordination.Errand;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a broker in ZooKeeper, through one session after another. */
final class Presence {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);
    private static final long RECONNECT_MILLIS = 200;

    private final Environment environment;
    private final ZooKeeper.Connector connector;
    private final int timeoutMillis;
    private final LocalBroker broker;
    private final Errand connecting;
    private @Nullable Session session;
    private boolean everConnected;
    private boolean closed;

    Presence(Environment environment, ZooKeeper.Connector connector, int timeoutMillis, LocalBroker broker) {
        this.environment = environment;
        this.connector = connector;
        this.timeoutMillis = timeoutMillis;
        this.broker = broker;
        connecting = new Errand(environment.loop(), this::connect);
        connecting.request();
    }

    boolean isConnected() {
        return session != null && session.isConnected();
    }

    /** Ends the session, so that the others need not wait for it to expire. */
    CompletableFuture<Void> close() {
        closed = true;
        connecting.stop();
        return session == null ? completedFuture(null) : session.close();
    }

    private CompletableFuture<Void> connect() {
        var next = new Session(environment, broker, this::onSessionLost);
        var attempt = new CompletableFuture<Void>();
        EventLoop loop = environment.loop();
        loop.when(
                connector.connect(timeoutMillis, next),
                zooKeeper -> {
                    everConnected = true;
                    session = next;
                    next.begin(zooKeeper);
                    loop.when(closed ? next.close() : completedFuture(null), attempt::complete);
                },
                failure -> {
                    connecting.requestIn(RECONNECT_MILLIS);
                    attempt.complete(null);
                    reportUnreachable(failure);
                });
        return attempt;
    }

    private void onSessionLost() {
        LOG.warn(
                "The ZooKeeper session is over. Broker {} serves on, and will register again",
                broker.self().id());
        connecting.request();
    }

    private void reportUnreachable(Throwable failure) {
        if (!closed) {
            String advice = everConnected ? "" : " Start it, or check the setting zookeeper.connect";
            broker.onTrouble().accept("Cannot reach ZooKeeper (" + failure.getMessage() + ")." + advice);
        }
    }
}
