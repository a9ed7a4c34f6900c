package dev.logwright.embedded;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.wire.Api;
import dev.logwright.wire.connection.ClientConnection;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Puts one question to every running broker until they agree. Brokers hear of a change at different moments, and a test
 * that went on after asking one might next meet another that has not heard.
 */
final class Survey implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 60;
    private static final int REQUEST_TIMEOUT_MILLIS = 30_000;
    private static final int PAUSE_MILLIS = 10;

    private final RealRuntime runtime = new RealRuntime("embedded-survey");
    private final Collection<Address> brokers;

    Survey(Collection<Address> brokers) {
        this.brokers = brokers;
    }

    /** Returns the first answer that every broker gives and that is {@code settled}. */
    <T> T agreed(String subject, Function<Address, T> question, Predicate<T> settled) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (true) {
            List<T> answers = brokers.stream().map(question).toList();
            if (answers.stream().distinct().count() == 1 && settled.test(answers.get(0))) {
                return answers.get(0);
            }
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("the running brokers did not settle on " + subject + " within "
                        + PATIENCE_SECONDS + " s; their last answers were " + answers);
            }
            pause();
        }
    }

    <Q extends Record, R extends Record> R ask(Address broker, Api<Q, R> api, Q request) {
        Environment outside = runtime.environment();
        try {
            return runtime.submit(() -> ClientConnection.open(
                                    outside.loop(), outside.network(), broker, "embedded", REQUEST_TIMEOUT_MILLIS)
                            .thenCompose(connection ->
                                    connection.send(api, request).whenComplete((reply, failure) -> connection.close())))
                    .join();
        } catch (CompletionException e) {
            throw new IllegalStateException("the broker at " + broker + " did not answer", Failures.cause(e));
        }
    }

    @Override
    public void close() {
        runtime.close();
    }

    private static void pause() {
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for the cluster", e);
        }
    }
}
