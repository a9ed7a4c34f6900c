package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.coordination.Errand;
import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.runtime.Clock;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pulls each new state from the controller. It asks for the next only when the broker has acted on the last. */
final class Poller {
    private static final long RETRY_MILLIS = 50;

    /** A controller that has died is replaced within two of its session timeouts. */
    private static final int PATIENCE_SESSIONS = 3;

    private final ControllerLine<Poll.Request, Poll.Response> line;
    private final ClusterView view;
    private final int sessionTimeoutMillis;
    private final Errand polling;
    private final Clock clock;
    private final BooleanSupplier hasZooKeeper;
    private final Consumer<String> onTrouble;
    private @Nullable ControllerClaim controller;
    private long quietSince;

    /** The last parameter hears of an obstacle that waiting may not remove. */
    Poller(
            Environment environment,
            Office office,
            ClusterView view,
            int sessionTimeoutMillis,
            BooleanSupplier hasZooKeeper,
            Consumer<String> onTrouble) {
        this.clock = environment.clock();
        this.hasZooKeeper = hasZooKeeper;
        this.onTrouble = onTrouble;
        this.line = new ControllerLine<>(environment, Poll.API, office::poll, sessionTimeoutMillis);
        this.view = view;
        this.sessionTimeoutMillis = sessionTimeoutMillis;
        this.polling = new Errand(environment.loop(), this::poll);
    }

    void switchTo(Contact contact) {
        controller = contact.controller();
        quietSince = clock.monotonicMillis();
        line.switchTo(contact);
        polling.request();
    }

    void stop() {
        polling.stop();
        line.switchTo(null);
    }

    /** The wait is short enough for a connection that has silently died to be noticed about as soon as a broker would be. */
    private CompletableFuture<Void> poll() {
        int wait = sessionTimeoutMillis / 2;
        return line.call(
                        credentials -> new Poll.Request(credentials, view.position(), wait),
                        (long) wait + sessionTimeoutMillis)
                .exceptionally(unreachable -> Poll.Response.refusal(ErrorCode.NETWORK_EXCEPTION))
                .thenCompose(response -> {
                    boolean answered =
                            response.error() == ErrorCode.NONE || response.error() == ErrorCode.REQUEST_TIMED_OUT;
                    if (answered) {
                        polling.request();
                    } else {
                        polling.requestIn(RETRY_MILLIS);
                    }
                    complainIfQuiet(answered);
                    return response.error() == ErrorCode.NONE ? actOn(response) : completedFuture(null);
                });
    }

    /**
     * If the first state cannot be obeyed, the broker's start fails with the reason. If a later one cannot, the failure
     * stops the broker.
     *
     * <p>Acting may mean recovering logs, which can take long. That time does not count as the controller's silence.
     */
    private CompletableFuture<Void> actOn(Poll.Response state) {
        return view.accept(state)
                .exceptionallyCompose(failure -> {
                    if (view.isEmpty() && Failures.cause(failure) instanceof JoinException refusal) {
                        stop();
                        onTrouble.accept(String.valueOf(refusal.getMessage()));
                        return completedFuture(null);
                    }
                    return failedFuture(failure);
                })
                .thenRun(() -> quietSince = clock.monotonicMillis());
    }

    /** Without ZooKeeper there may be no controller to reach, and that trouble has been reported. */
    private void complainIfQuiet(boolean answered) {
        long now = clock.monotonicMillis();
        if (answered || !hasZooKeeper.getAsBoolean()) {
            quietSince = now;
        } else if (controller != null && now - quietSince >= (long) PATIENCE_SESSIONS * sessionTimeoutMillis) {
            onTrouble.accept("The controller, broker " + controller.brokerId() + ", has not answered at "
                    + controller.address() + " for " + (now - quietSince)
                    + " ms. Check the network, and that broker's advertised.listeners");
            quietSince = now;
        }
    }
}
