package dev.logwright.clients.internal;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Repeats an attempt until it works, fails for good, or runs out of time. */
public final class Retries {
    private final EventLoop loop;
    private final long backoffMillis;
    private final long timeoutMillis;

    public Retries(EventLoop loop, ClientSettings settings, long timeoutMillis) {
        this.loop = loop;
        this.backoffMillis = settings.retryBackoffMillis();
        this.timeoutMillis = timeoutMillis;
    }

    /** The {@code action} says what is being attempted, in words that follow "Could not". */
    public <T> CompletableFuture<T> run(String action, Supplier<CompletableFuture<T>> attempt) {
        var operation = new Operation<>(action, attempt);
        Timer deadline = loop.schedule(timeoutMillis, operation::giveUp);
        operation.tryOnce();
        return operation.result.whenComplete((value, failure) -> deadline.cancel());
    }

    private final class Operation<T> {
        private final String action;
        private final Supplier<CompletableFuture<T>> attempt;
        private final CompletableFuture<T> result = new CompletableFuture<>();
        private ClientFailure lastFailure = ClientFailure.noAnswer();

        Operation(String action, Supplier<CompletableFuture<T>> attempt) {
            this.action = action;
            this.attempt = attempt;
        }

        void tryOnce() {
            if (!result.isDone()) {
                loop.when(attempt.get(), result::complete, this::failed);
            }
        }

        void giveUp() {
            result.completeExceptionally(lastFailure.prevented(action, timeoutMillis));
        }

        private void failed(Throwable failure) {
            if (failure instanceof Hopeless hopeless) {
                result.completeExceptionally(hopeless.reason().prevented(action));
                return;
            }
            lastFailure = ClientFailure.from(failure);
            if (lastFailure.error().isRetriable()) {
                loop.schedule(backoffMillis, this::tryOnce);
            } else {
                result.completeExceptionally(lastFailure.prevented(action));
            }
        }
    }
}
