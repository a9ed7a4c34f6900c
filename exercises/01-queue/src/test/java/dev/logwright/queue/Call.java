package dev.logwright.queue;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.awaitility.core.ConditionTimeoutException;

/** A call made on a thread of its own, so that a test can see whether it waits, and where. */
final class Call<T> {
    /** Only a failing test ever waits this long. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Duration WAKING = Duration.ofMillis(20);
    private static final String MUST_STOP = "a thread that cannot go on must wait";

    private final FutureTask<T> task;
    private final Thread thread;
    private final Runnable checkForCrash;

    /** Starts the call. {@code checkForCrash} throws whatever has crashed this thread or another of the test's. */
    Call(String name, Callable<T> body, Runnable checkForCrash) {
        this.checkForCrash = checkForCrash;
        task = new FutureTask<>(body);
        thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for the call to return, and fails with {@code rule} if it does not. Throws whatever the call threw. */
    T result(String rule) throws InterruptedException {
        awaitThat(rule, task::isDone);
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof InterruptedException interrupted) {
                throw interrupted;
            }
            checkForCrash.run();
            throw new AssertionError(e.getCause());
        }
    }

    /** Waits for the call to start waiting for a wake-up, and fails with {@code rule} if it returns instead. */
    Call<T> mustWait(String rule) throws InterruptedException {
        awaitThat(rule, () -> task.isDone() || thread.getState() == Thread.State.WAITING);
        if (task.isDone()) {
            throw new AssertionError(rule + ", but " + thread.getName() + " returned " + result(rule));
        }
        return this;
    }

    /** Waits until the call has gone as far as it can: it has returned, or it waits for a lock or a wake-up. */
    Call<T> untilItStops() {
        awaitThat(MUST_STOP, this::hasStopped);
        return this;
    }

    /** Like {@link #untilItStops}, for a call that may just have been woken: its state takes a moment to show that. */
    Call<T> untilItStaysStopped() {
        awaitThat(MUST_STOP, WAKING, () -> task.isDone() || thread.getState() == Thread.State.WAITING);
        return this;
    }

    boolean isDone() {
        return task.isDone();
    }

    void interrupt() {
        thread.interrupt();
    }

    /** Waits for a condition. If it never holds, the failure carries the stack of this call's thread. */
    void awaitThat(String rule, Callable<Boolean> condition) {
        awaitThat(rule, Duration.ZERO, condition);
    }

    private void awaitThat(String rule, Duration holdsFor, Callable<Boolean> condition) {
        try {
            await().pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .pollInterval(Duration.ofMillis(1))
                    .during(holdsFor)
                    .atMost(PATIENCE)
                    .until(() -> {
                        checkForCrash.run();
                        return condition.call();
                    });
        } catch (ConditionTimeoutException e) {
            var stuck = new AssertionError(rule + ", but " + thread.getName() + " " + activity());
            stuck.setStackTrace(thread.getStackTrace());
            throw stuck;
        }
    }

    private boolean hasStopped() {
        Thread.State state = thread.getState();
        return task.isDone() || state == Thread.State.WAITING || state == Thread.State.BLOCKED;
    }

    private String activity() {
        return switch (thread.getState()) {
            case WAITING -> "is still waiting: nobody woke it";
            case BLOCKED -> "cannot get a lock: another thread never lets go of it";
            case TIMED_WAITING -> "sleeps or waits with a timeout, when it should wait to be woken";
            case NEW, RUNNABLE -> "keeps running: is it spinning in a loop?";
            case TERMINATED -> "has already returned";
        };
    }
}
