package dev.logwright.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The threads of one test. A thread that crashes leaves the others waiting, so its exception is reported in place of
 * their timeouts. Closing interrupts those that are left.
 */
final class Threads implements AutoCloseable {
    private final List<Call<?>> calls = new ArrayList<>();
    private final AtomicReference<Throwable> firstCrash = new AtomicReference<>();

    <T> Call<T> start(String name, Callable<T> body) {
        var call = new Call<>(name, () -> run(body), this::checkForCrash);
        calls.add(call);
        return call;
    }

    @Override
    public void close() {
        calls.forEach(Call::interrupt);
        calls.clear();
    }

    private <T> T run(Callable<T> body) throws Exception {
        try {
            return body.call();
        } catch (RuntimeException | Error crash) {
            firstCrash.compareAndSet(null, crash);
            throw crash;
        }
    }

    private void checkForCrash() {
        Throwable crash = firstCrash.get();
        if (crash instanceof RuntimeException exception) {
            throw exception;
        }
        if (crash instanceof Error error) {
            throw error;
        }
    }
}
