package dev.logwright.clients;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A future that refuses to be waited for on the very thread that must complete it, which would wait for ever. */
final class GuardedFuture<T> extends CompletableFuture<T> {
    private final ClientThread thread;

    GuardedFuture(ClientThread thread) {
        this.thread = thread;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new GuardedFuture<>(thread);
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        checkCanComplete();
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        checkCanComplete();
        return super.get(timeout, unit);
    }

    @Override
    public T join() {
        checkCanComplete();
        return super.join();
    }

    private void checkCanComplete() {
        if (!isDone()) {
            thread.checkNotCurrent();
        }
    }
}
