package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.runtime.Clock;
import dev.logwright.runtime.EventLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a session connected, from its node's loop, with a real client's timing: a heartbeat every third of the timeout,
 * a connection given up after two thirds of silence, and the session given up after a whole timeout without one.
 */
final class ClientLine {
    private final EventLoop loop;
    private final Clock clock;
    private final ServerSession server;
    private final ZooKeeper.Listener listener;
    /** For each request that awaits its reply, what fails it if the connection breaks first. */
    private final Deque<Runnable> unanswered = new ArrayDeque<>();

    private @Nullable Line line;
    private @Nullable CompletableFuture<Void> closed;
    private boolean over;

    ClientLine(EventLoop loop, Clock clock, ServerSession server, ZooKeeper.Listener listener) {
        this.loop = loop;
        this.clock = clock;
        this.server = server;
        this.listener = listener;
        attach();
    }

    boolean isOver() {
        return over;
    }

    /** Has the ensemble do {@code work}. If the reply is to be lost, so is the connection, as on a real one. */
    <T extends @Nullable Object> CompletableFuture<T> call(Supplier<T> work, Predicate<T> losesReply) {
        Line used = line;
        if (used == null || over) {
            return fail(failure(over ? Kind.SESSION_OVER : Kind.CONNECTION_LOST));
        }
        var result = new CompletableFuture<T>();
        Runnable abandon = () -> result.completeExceptionally(failure(Kind.CONNECTION_LOST));
        unanswered.add(abandon);
        used.send(Traffic.REQUESTS, () -> {
            server.touch();
            try {
                T value = work.get();
                if (losesReply.test(value)) {
                    used.sever();
                }
                reply(used, abandon, () -> result.complete(value));
            } catch (ZooKeeperException e) {
                reply(used, abandon, () -> result.completeExceptionally(e));
            }
        });
        return result;
    }

    <T extends @Nullable Object> CompletableFuture<T> fail(ZooKeeperException failure) {
        var result = new CompletableFuture<T>();
        loop.execute(() -> result.completeExceptionally(failure));
        return result;
    }

    /** Without a connection the ensemble cannot be told, and the session lingers there until it expires. */
    CompletableFuture<Void> close() {
        if (closed == null) {
            Supplier<ServerSession> end = () -> {
                server.end();
                return server;
            };
            closed = call(end, ended -> false).handle((ended, failure) -> {
                line = null;
                return null;
            });
            over = true;
        }
        return closed;
    }

    private void reply(Line used, Runnable abandon, Runnable completion) {
        used.send(
                Traffic.REPLIES,
                () -> loop.execute(() -> {
                    unanswered.remove(abandon);
                    completion.run();
                }));
    }

    private void attach() {
        Line fresh = server.attach(() -> loop.execute(this::suspendIfBroken));
        line = fresh;
        beat(fresh, 0);
    }

    private void beat(Line used, int missed) {
        if (!used.equals(line)) {
            return;
        }
        boolean answered = used.carriesHeartbeats() && !server.isOver();
        if (answered) {
            server.touch();
        } else if (missed >= 1) {
            suspend(used);
            return;
        }
        loop.schedule(server.timeoutMillis() / 3, () -> beat(used, answered ? 0 : missed + 1));
    }

    private void suspendIfBroken() {
        if (line != null && line.isBroken()) {
            suspend(line);
        }
    }

    private void suspend(Line used) {
        line = null;
        used.sever();
        // With a real client, either piece of news may come first.
        if (server.link().tossCoin()) {
            abandonUnanswered();
        }
        if (!over) {
            listener.onSuspended();
        }
        abandonUnanswered();
        reconnectSoon(clock.monotonicMillis() + server.timeoutMillis());
    }

    private void abandonUnanswered() {
        while (!unanswered.isEmpty()) {
            unanswered.remove().run();
        }
    }

    private void reconnectSoon(long giveUpAt) {
        loop.schedule(server.link().nextRetryDelay(), () -> {
            if (over) {
                return;
            }
            boolean reached = server.link().reachesEnsemble();
            boolean lost = reached ? server.isOver() : clock.monotonicMillis() >= giveUpAt;
            if (lost) {
                over = true;
                listener.onLost();
            } else if (reached) {
                attach();
                listener.onReconnected();
            } else {
                reconnectSoon(giveUpAt);
            }
        });
    }

    private static ZooKeeperException failure(Kind kind) {
        return new ZooKeeperException(kind, ZooKeeperException.NO_STEP, "the simulated ensemble did not answer");
    }
}
