package dev.logwright.clients;

import dev.logwright.clients.internal.group.Handover;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Where the application's thread waits for the consumer's core. Besides the answer, two things can arrive meanwhile: a
 * wakeup from another thread, and a call to the rebalance listener, which must run here and not on the loop.
 */
final class Inbox {
    private final ClientThread thread;

    /** The core waits for each handover to end before it begins the next. */
    private @Nullable Runnable handover;

    private @Nullable Thread inListener;
    private boolean woken;
    private boolean closing;

    Inbox(ClientThread thread) {
        this.thread = thread;
    }

    /** Returns a listener for the core, which leaves each call here for the application's. */
    Handover.Listener forward(ConsumerRebalanceListener listener) {
        return news -> {
            var handled = new CompletableFuture<Void>();
            post(() -> {
                try {
                    switch (news.kind()) {
                        case ASSIGNED -> listener.onPartitionsAssigned(news.partitions());
                        case REVOKED -> listener.onPartitionsRevoked(news.partitions());
                        case LOST -> listener.onPartitionsLost(news.partitions());
                    }
                } finally {
                    thread.post(() -> handled.complete(null));
                }
            });
            return handled;
        };
    }

    synchronized void wakeUp() {
        woken = true;
        notifyAll();
    }

    /** The wakeup that asked for the consumer to be closed must not spoil the last commit. */
    synchronized void ignoreWakeups() {
        closing = true;
    }

    /** Waits for an operation, or throws {@link WakeupException}. That ends the wait, and not the operation. */
    <T> T await(Callable<CompletableFuture<T>> operation) {
        CompletableFuture<T> result = start(operation, /* wakeable= */ true);
        next(result, /* wakeable= */ true, /* listening= */ false);
        return outcome(result);
    }

    /** As {@link #await}, and calls the listener meanwhile. */
    <T> T awaitAndListen(Callable<CompletableFuture<T>> operation) {
        checkNotInListener();
        CompletableFuture<T> result = start(operation, /* wakeable= */ true);
        Runnable call;
        while ((call = next(result, /* wakeable= */ true, /* listening= */ true)) != null) {
            listen(call);
        }
        return outcome(result);
    }

    /** Calls the listener until the operation has ended, whatever it throws and in spite of any wakeup. */
    void seeThrough(Callable<CompletableFuture<Void>> operation) {
        checkNotInListener();
        CompletableFuture<Void> result = start(operation, /* wakeable= */ false);
        RuntimeException thrown = null;
        Runnable call;
        while ((call = next(result, /* wakeable= */ false, /* listening= */ true)) != null) {
            try {
                listen(call);
            } catch (RuntimeException e) {
                thrown = e;
            }
        }
        outcome(result);
        if (thrown != null) {
            throw thrown;
        }
    }

    synchronized void checkNotInListener() {
        if (Thread.currentThread().equals(inListener)) {
            throw new IllegalStateException("a rebalance listener cannot poll, unsubscribe or close");
        }
    }

    private <T> CompletableFuture<T> start(Callable<CompletableFuture<T>> operation, boolean wakeable) {
        thread.checkMayWait();
        throwIfWoken(wakeable);
        CompletableFuture<T> result = thread.start(operation);
        var unused = result.whenComplete((value, failure) -> signal());
        return result;
    }

    /** Waits for the next call to the listener, or returns null once there is a result. */
    private synchronized @Nullable Runnable next(CompletableFuture<?> result, boolean wakeable, boolean listening) {
        while (!listening || handover == null) {
            if (result.isDone()) {
                return null;
            }
            throwIfWoken(wakeable);
            try {
                wait();
            } catch (InterruptedException e) {
                throw thread.interrupted(e);
            }
        }
        Runnable call = handover;
        handover = null;
        inListener = Thread.currentThread();
        return call;
    }

    private void listen(Runnable call) {
        try {
            call.run();
        } finally {
            synchronized (this) {
                inListener = null;
            }
        }
    }

    private <T> T outcome(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw thread.translate(e);
        }
    }

    private synchronized void throwIfWoken(boolean wakeable) {
        if (woken && wakeable && !closing) {
            woken = false;
            throw new WakeupException();
        }
    }

    private synchronized void post(Runnable call) {
        handover = call;
        notifyAll();
    }

    private synchronized void signal() {
        notifyAll();
    }
}
