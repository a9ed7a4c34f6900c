package dev.logwright.clients.internal.consumer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Callers who are waiting for something to become true, each for a limited time. */
final class Waiters {
    private record Waiter(BooleanSupplier condition, CompletableFuture<Void> over, Timer timer) {}

    private final EventLoop loop;
    private final List<Waiter> waiters = new ArrayList<>();

    Waiters(EventLoop loop) {
        this.loop = loop;
    }

    /** The future completes when the condition is seen to hold, or the time is up. */
    CompletableFuture<Void> until(BooleanSupplier condition, long timeoutMillis) {
        if (condition.getAsBoolean()) {
            return completedFuture(null);
        }
        var over = new CompletableFuture<Void>();
        Timer timer = loop.schedule(timeoutMillis, () -> {
            over.complete(null);
            waiters.removeIf(waiter -> waiter.over().isDone());
        });
        waiters.add(new Waiter(condition, over, timer));
        return over;
    }

    /** Releases those whose conditions now hold. */
    void check() {
        for (Waiter waiter : List.copyOf(waiters)) {
            if (waiter.condition().getAsBoolean()) {
                waiters.remove(waiter);
                waiter.timer().cancel();
                waiter.over().complete(null);
            }
        }
    }

    boolean isEmpty() {
        return waiters.isEmpty();
    }
}
