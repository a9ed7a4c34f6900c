package dev.logwright.clients;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.wire.ErrorCode;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/** The thread on which one client's core runs, and the way to it from all other threads. */
final class ClientThread {
    private final String client;
    private final RealRuntime runtime;
    private final Thread loopThread;
    private volatile boolean closed;

    ClientThread(String client) {
        this.client = client;
        runtime = new RealRuntime("logwright-" + client);
        loopThread =
                runtime.submit(() -> completedFuture(Thread.currentThread())).join();
    }

    Environment environment() {
        return runtime.environment();
    }

    /** Starts an operation. The future completes on the loop, or on the thread that closes the client. */
    <T> CompletableFuture<T> start(Callable<CompletableFuture<T>> operation) {
        return runtime.submit(operation);
    }

    /** Runs an operation that may take time. An interrupt ends the wait, and not the operation. */
    <T> T await(Callable<CompletableFuture<T>> operation) {
        checkMayWait();
        try {
            return start(operation).get();
        } catch (ExecutionException e) {
            throw translate(e);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** Runs a step that needs no waiting. It ignores interrupts, so that its effect and its result are never parted. */
    <T> T call(Supplier<T> step) {
        checkMayWait();
        try {
            return start(() -> completedFuture(step.get())).join();
        } catch (CompletionException e) {
            throw translate(e);
        }
    }

    void run(Runnable step) {
        call(() -> {
            step.run();
            return true;
        });
    }

    /** Runs a step without waiting for it, unless the loop has stopped. */
    void post(Runnable step) {
        runtime.environment().loop().execute(step);
    }

    /** Turns what a core failed with into what the caller should see. */
    RuntimeException translate(Throwable failure) {
        Throwable cause = Failures.cause(failure);
        if (cause instanceof ClientFailure known) {
            return new ClientException(known);
        }
        if (closed) {
            return new IllegalStateException("the " + client + " was closed before this could finish");
        }
        return cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
    }

    ClientException interrupted(InterruptedException e) {
        Thread.currentThread().interrupt();
        return new ClientException(new ClientFailure(ErrorCode.REQUEST_TIMED_OUT, "the thread was interrupted", e)
                .prevented("go on waiting"));
    }

    boolean isCurrent() {
        return Thread.currentThread().equals(loopThread);
    }

    void checkNotCurrent() {
        if (isCurrent()) {
            throw new IllegalStateException(
                    "a callback runs on the " + client + "'s own thread, so it cannot wait for the " + client);
        }
    }

    void close() {
        checkNotCurrent();
        closed = true;
        runtime.close();
    }

    void checkMayWait() {
        checkNotCurrent();
        if (closed) {
            throw new IllegalStateException("the " + client + " is closed");
        }
    }
}
