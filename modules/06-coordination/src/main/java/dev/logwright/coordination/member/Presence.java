package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Node;
import dev.logwright.coordination.Errand;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.runtime.Environment;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a broker in ZooKeeper, through one session after another. */
final class Presence {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);
    private static final long RECONNECT_MILLIS = 200;

    /**
     * What every session of one process works with.
     *
     * @param onContact hears that the broker is registered and knows the controller, which may be nothing new
     * @param onTrouble hears of an obstacle that waiting may not remove. The broker keeps trying all the same
     */
    record Candidate(
            Node self,
            Joining joining,
            Incarnation incarnation,
            Office office,
            Consumer<Contact> onContact,
            Consumer<String> onTrouble) {}

    private final Environment environment;
    private final ZooKeeper.Connector connector;
    private final int timeoutMillis;
    private final Candidate candidate;
    private final Errand connecting;
    private @Nullable Session session;
    private boolean everConnected;
    private boolean closed;

    Presence(Environment environment, ZooKeeper.Connector connector, int timeoutMillis, Candidate candidate) {
        this.environment = environment;
        this.connector = connector;
        this.timeoutMillis = timeoutMillis;
        this.candidate = candidate;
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
        var next = new Session(environment, candidate, () -> {
            LOG.warn(
                    "The ZooKeeper session is over. Broker {} serves on, and will register again",
                    candidate.self().id());
            connecting.request();
        });
        var over = new CompletableFuture<Void>();
        environment
                .loop()
                .when(
                        connector.connect(timeoutMillis, next),
                        zooKeeper -> {
                            everConnected = true;
                            session = next;
                            next.begin(zooKeeper);
                            environment.loop().when(closed ? next.close() : completedFuture(null), over::complete);
                        },
                        failure -> {
                            connecting.requestIn(RECONNECT_MILLIS);
                            over.complete(null);
                            if (!closed) {
                                candidate
                                        .onTrouble()
                                        .accept("Cannot reach ZooKeeper (" + failure.getMessage() + ")."
                                                + (everConnected
                                                        ? ""
                                                        : " Start it, or check the setting zookeeper.connect"));
                            }
                        });
        return over;
    }
}
