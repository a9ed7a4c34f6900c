package dev.logwright.soak;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Runs workloads side by side, each step after step, until it is closed. */
final class Traffic implements AutoCloseable {
    private final ScheduledExecutorService threads;
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    /** Steps share it. It is fair, so that they cannot keep {@link #whileStill} waiting for ever. */
    private final ReadWriteLock turn = new ReentrantReadWriteLock(true);

    Traffic(List<Workload> workloads) {
        threads = Executors.newScheduledThreadPool(workloads.size());
        for (Workload workload : workloads) {
            var unused = threads.scheduleWithFixedDelay(
                    () -> step(workload), 0, workload.rest().toMillis(), MILLISECONDS);
        }
    }

    /** Takes a look between steps. The clients that last stay connected, so whatever they have piled up is there. */
    <T> T whileStill(Callable<T> look) throws Exception {
        assertThat(turn.writeLock().tryLock(Clients.PATIENCE.toMillis(), MILLISECONDS))
                .as("every step ends")
                .isTrue();
        try {
            assertNoFailure();
            return look.call();
        } finally {
            turn.writeLock().unlock();
        }
    }

    private void step(Workload workload) {
        turn.readLock().lock();
        try {
            workload.step();
        } catch (Exception | AssertionError e) {
            failures.add(e);
        } finally {
            turn.readLock().unlock();
        }
    }

    private void assertNoFailure() {
        if (!failures.isEmpty()) {
            throw new AssertionError("a client failed", failures.peek());
        }
    }

    @Override
    public void close() {
        threads.shutdown();
        await("the last steps").atMost(Clients.PATIENCE).until(threads::isTerminated);
        assertNoFailure();
    }
}
