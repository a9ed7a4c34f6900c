package dev.logwright.runtime.real;

import dev.logwright.runtime.Environment;
import java.security.SecureRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Owns the threads behind a real {@link Environment}, and lets ordinary threads hand work to its loop. */
public final class RealRuntime implements AutoCloseable {
    private final NettyLoop loop;
    private final RealDisk disk = new RealDisk();
    private final Environment environment;

    /** Starts an event loop whose threads carry {@code name}. They are daemons: they keep no JVM alive. */
    public RealRuntime(String name) {
        loop = new NettyLoop(name);
        // A cluster's secret is drawn from this, so the ids that clients see must not give its state away.
        var random = new SecureRandom();
        environment = new Environment(loop, new SystemClock(), random, disk, new NettyNetwork(loop));
    }

    public Environment environment() {
        return environment;
    }

    /**
     * Starts an operation on the loop. Any thread may call this, and may wait for the result: it fails if the operation
     * throws, and also if the loop stops before the operation has finished.
     */
    public <T> CompletableFuture<T> submit(Callable<CompletableFuture<T>> operation) {
        return loop.submit(operation);
    }

    /** Completes when the loop has been closed, or fails with the exception that escaped a task and stopped it. */
    public CompletableFuture<Void> stopped() {
        return loop.stopped();
    }

    /** Closes every connection, waits for offloaded work, and closes the files left open. Do not call it on the loop. */
    @Override
    public void close() {
        loop.close();
        disk.releaseAll();
    }
}
