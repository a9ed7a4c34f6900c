package dev.logwright.clients.internal.consumer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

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
        release(waiter -> waiter.condition().getAsBoolean());
    }

    void releaseAll() {
        release(waiter -> true);
    }

    boolean isEmpty() {
        return waiters.isEmpty();
    }

    private void release(Predicate<Waiter> which) {
        for (Waiter waiter : List.copyOf(waiters)) {
            if (which.test(waiter)) {
                waiters.remove(waiter);
                waiter.timer().cancel();
                waiter.over().complete(null);
            }
        }
    }
}
