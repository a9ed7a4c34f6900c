package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.runtime.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs jobs of several steps one after another. Each begins when the one before has ended, however it ended. */
final class Lane {
    private final EventLoop loop;
    private CompletableFuture<?> last = completedFuture(null);

    Lane(EventLoop loop) {
        this.loop = loop;
    }

    <T> CompletableFuture<T> run(Supplier<CompletableFuture<T>> job) {
        var turn = new CompletableFuture<Void>();
        loop.when(last, value -> turn.complete(null), failure -> turn.complete(null));
        CompletableFuture<T> result = turn.thenCompose(now -> job.get());
        last = result;
        return result;
    }
}
