package dev.logwright.runtime.real;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/** An event loop on one Netty thread, which also serves the node's sockets, with a few workers for slow jobs. */
final class NettyLoop implements EventLoop {
    /** Enough that an fsync need not wait for a compaction. */
    private static final int WORKERS = 4;

    private static final int CLOSE_SECONDS = 30;

    private final EventLoopGroup group;
    private final ExecutorService workers;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    /**
     * A way to fail each submitted operation that is unfinished, so that no thread waits on a loop that has stopped.
     */
    private final Set<Consumer<Throwable>> awaitingResults = ConcurrentHashMap.newKeySet();

    NettyLoop(String name) {
        group = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(name, true), NioIoHandler.newFactory());
        workers = Executors.newFixedThreadPool(WORKERS, new DefaultThreadFactory(name + "-worker", true));
    }

    @Override
    public void execute(Runnable task) {
        try {
            group.execute(() -> run(task));
        } catch (RejectedExecutionException closed) {
            // Nobody is left to care: close() has failed whatever other threads were waiting for.
        }
    }

    @Override
    public Timer schedule(long delayMillis, Runnable task) {
        var scheduled = group.schedule(() -> run(task), delayMillis, MILLISECONDS);
        return () -> scheduled.cancel(false);
    }

    @Override
    public <T> CompletableFuture<T> offload(Callable<T> work) {
        var result = new CompletableFuture<T>();
        workers.execute(() -> {
            try {
                T value = work.call();
                execute(() -> result.complete(value));
            } catch (Exception e) {
                execute(() -> result.completeExceptionally(e));
            } catch (Error e) {
                fail(e);
            }
        });
        return result;
    }

    /** Runs a task here and now, on the loop's thread. Netty would log an exception and carry on; we stop. */
    void run(Runnable task) {
        if (stopped.isDone()) {
            return;
        }
        try {
            task.run();
        } catch (Throwable e) {
            fail(e);
        }
    }

    /** Does the work of {@link RealRuntime#submit}. */
    <T> CompletableFuture<T> submit(Callable<CompletableFuture<T>> operation) {
        var result = new CompletableFuture<T>();
        Consumer<Throwable> abandon = result::completeExceptionally;
        awaitingResults.add(abandon);
        var unused = result.whenComplete((value, failure) -> awaitingResults.remove(abandon));
        // If the loop stopped before this one was added, nobody else will fail it.
        if (stopped.isDone()) {
            failSubmitted();
        }
        execute(() -> {
            try {
                when(operation.call(), result::complete, result::completeExceptionally);
            } catch (Exception e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    EventLoopGroup group() {
        return group;
    }

    CompletableFuture<Void> stopped() {
        return stopped.copy();
    }

    void close() {
        stopped.complete(null);
        failSubmitted();
        group.shutdownGracefully(0, CLOSE_SECONDS, SECONDS).awaitUninterruptibly();
        // Not shutdownNow: interrupting a thread closes the file that it is using.
        workers.shutdown();
        try {
            workers.awaitTermination(CLOSE_SECONDS, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void fail(Throwable failure) {
        stopped.completeExceptionally(failure);
        failSubmitted();
    }

    private void failSubmitted() {
        Throwable cause = stopped.handle((value, failure) -> failure).join();
        var failure = new IllegalStateException("the event loop has stopped", cause);
        awaitingResults.forEach(abandon -> abandon.accept(failure));
    }
}
