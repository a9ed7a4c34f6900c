package dev.logwright.runtime;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * The one thread that owns a node's state. It runs one task at a time, and no task may wait for anything.
 *
 * <p>An exception that escapes a task means that the code's assumptions no longer hold. The loop then runs nothing
 * more and reports it, because a broker that carries on in an unknown state can destroy data.
 */
public interface EventLoop {
    /** Runs {@code task} after those submitted before it. Any thread may call this. */
    void execute(Runnable task);

    /** Runs {@code task} once, no sooner than {@code delayMillis} from now. */
    Timer schedule(long delayMillis, Runnable task);

    /**
     * Runs slow work, such as an fsync, away from the loop, and completes the future on the loop. The work must not
     * touch the loop's state. Two pieces of work may run at the same time, or in either order.
     */
    <T> CompletableFuture<T> offload(Callable<T> work);

    /**
     * Runs one of two callbacks, as a task of its own, once {@code future} is complete.
     *
     * <p>End every chain of futures with this. An exception thrown inside {@code thenAccept} disappears into a future
     * that nobody reads; one thrown here is seen by the loop.
     */
    default <T> void when(CompletableFuture<T> future, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
        var unused = future.whenComplete((value, failure) -> execute(() -> {
            if (failure == null) {
                onSuccess.accept(value);
            } else {
                onFailure.accept(Failures.cause(failure));
            }
        }));
    }

    /** As the other {@code when}, for a future that has no legitimate way to fail: a failure stops the loop. */
    default <T> void when(CompletableFuture<T> future, Consumer<T> onSuccess) {
        when(future, onSuccess, failure -> {
            throw failure instanceof RuntimeException unchecked ? unchecked : new CompletionException(failure);
        });
    }
}
