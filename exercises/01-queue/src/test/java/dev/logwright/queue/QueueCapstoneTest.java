package dev.logwright.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The chapter's four classes as one broker. A broker thread owns the queues that are not thread-safe, and talks to four
 * competing workers through two that are.
 *
 * <pre>
 *   incoming -> AckQueue -> DeadLetterRouter -> work ---> workers
 *                  ^              |                          |
 *                  |         dead letters                    |
 *                  +------------------------- outcomes <-----+
 * </pre>
 */
class QueueCapstoneTest {
    private static final int JOBS = 300;
    private static final int WORKERS = 4;
    private static final int MAX_ATTEMPTS = 3;
    private static final int MAX_IN_FLIGHT = 16;
    private static final long TIMEOUT = 30_000;

    private record Outcome(Delivery<Integer> delivery, boolean succeeded) {}

    private final MessageQueue<Integer> incoming = new BoundedQueue<>(8);
    private final AckQueue<Integer> acks = new AckQueue<>(incoming, TIMEOUT, MAX_IN_FLIGHT);
    private final MessageQueue<Integer> deadLetters = new BoundedQueue<>(JOBS);
    private final DeadLetterRouter<Integer> router = new DeadLetterRouter<>(acks, MAX_ATTEMPTS, deadLetters);
    private final SharedQueue<Delivery<Integer>> work = new SharedQueue<>(new BoundedQueue<>(2));
    private final SharedQueue<Outcome> outcomes = new SharedQueue<>(new BoundedQueue<>(MAX_IN_FLIGHT));
    private final CountDownLatch everyWorkerHasAJob = new CountDownLatch(WORKERS);

    @Test
    void competingWorkersFinishEveryJobThatCanBeFinished() throws InterruptedException {
        List<Integer> done = new ArrayList<>();
        try (var threads = new Threads()) {
            var workers = IntStream.rangeClosed(1, WORKERS)
                    .mapToObj(id -> threads.start("worker " + id, this::runWorker))
                    .toList();
            var broker = threads.start("the broker", this::runBroker);
            assertThat(broker.result("the broker must get through every job"))
                    .as("the producer outruns the workers, so some offers are refused")
                    .isPositive();
            for (var worker : workers) {
                done.addAll(worker.result("closing the queue must stop every worker"));
            }
        }

        assertThat(done)
                .as("a job that succeeds within its attempts is done by exactly one worker")
                .containsExactlyInAnyOrderElementsOf(
                        jobs().filter(job -> failures(job) < MAX_ATTEMPTS).toList());
        assertThat(Stream.generate(deadLetters::poll)
                        .takeWhile(Optional::isPresent)
                        .map(Optional::get))
                .as("every other job is a dead letter, once")
                .containsExactlyInAnyOrderElementsOf(
                        jobs().filter(job -> failures(job) >= MAX_ATTEMPTS).toList());
    }

    /** Works in rounds, one timeout apart, and returns how often the producer was refused. */
    private int runBroker() throws InterruptedException {
        int nextJob = 0;
        int refusals = 0;
        for (long now = 0; nextJob < JOBS || incoming.size() > 0 || acks.inFlight() > 0; now += TIMEOUT) {
            while (nextJob < JOBS && incoming.offer(nextJob)) {
                nextJob++;
            }
            refusals += nextJob < JOBS ? 1 : 0;
            int handedOut = 0;
            for (var next = router.receive(now); next.isPresent(); next = router.receive(now)) {
                work.put(next.get());
                handedOut++;
            }
            for (int i = 0; i < handedOut; i++) {
                Outcome outcome = outcomes.take().orElseThrow();
                if (outcome.succeeded()) {
                    acks.acknowledge(outcome.delivery().receipt());
                }
            }
        }
        work.close();
        return refusals;
    }

    /** Returns the jobs that this worker finished. */
    private List<Integer> runWorker() throws InterruptedException {
        List<Integer> done = new ArrayList<>();
        for (var next = work.take(); next.isPresent(); next = work.take()) {
            // Nobody finishes a job until all hold one, so a quick worker cannot spare the others the competition.
            everyWorkerHasAJob.countDown();
            everyWorkerHasAJob.await();
            Delivery<Integer> delivery = next.get();
            boolean succeeded = delivery.attempt() > failures(delivery.message());
            if (succeeded) {
                done.add(delivery.message());
            }
            outcomes.put(new Outcome(delivery, succeeded));
        }
        return done;
    }

    private static Stream<Integer> jobs() {
        return IntStream.range(0, JOBS).boxed();
    }

    /** How many times a job fails before it would succeed. */
    private static int failures(int job) {
        return job % 5;
    }
}
