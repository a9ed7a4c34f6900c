package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.runtime.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A queue of jobs that must not overlap. A job is a chain of futures, and other tasks run between its steps, so the
 * loop's one thread is not enough to keep two jobs apart. A lane does what a lock would, and blocks nobody.
 */
final class Lane {
    private final EventLoop loop;
    private CompletableFuture<?> last = completedFuture(null);

    Lane(EventLoop loop) {
        this.loop = loop;
    }

    /** Begins the job, in a task of its own, when the one before it has ended, however that ended. */
    <T> CompletableFuture<T> run(Supplier<CompletableFuture<T>> job) {
        var turn = new CompletableFuture<Void>();
        loop.when(last, value -> turn.complete(null), failure -> turn.complete(null));
        CompletableFuture<T> result = turn.thenCompose(now -> job.get());
        last = result;
        return result;
    }

    /** Completes when all the jobs given so far have ended. It never fails. */
    CompletableFuture<Void> drained() {
        return last.handle((value, failure) -> null);
    }
}
