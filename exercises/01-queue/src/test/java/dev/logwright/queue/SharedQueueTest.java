package dev.logwright.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The examples do not hope for a race: each one steers real threads into the order that exposes one mistake. Only the
 * property at the end lets them run free.
 */
class SharedQueueTest {
    private static final String NO_NEED_TO_WAIT = "a call that can go on must not wait";
    private static final int MESSAGES_EACH = 200;

    private final Threads threads = new Threads();
    private WatchedQueue<String> messages;
    private SharedQueue<String> queue;

    @AfterEach
    void stopThreads() {
        threads.close();
    }

    @Test
    void messagesAreTakenInTheOrderTheyWerePut() throws InterruptedException {
        givenAQueue(2, "a", "b");

        assertThat(takeNow())
                .as("after putting a and b, the oldest is taken first")
                .isEqualTo(Optional.of("a"));
        assertThat(takeNow()).as("take removes what it returns, so b is next").isEqualTo(Optional.of("b"));
    }

    @Test
    void aConsumerWaitsUntilThereIsAMessage() throws InterruptedException {
        givenAQueue(2);
        var consumer = waitingConsumer("the consumer");

        putNow("a");

        assertThat(consumer.result("put must wake a waiting consumer"))
                .as("the consumer that was waiting gets the new message")
                .isEqualTo(Optional.of("a"));
    }

    @Test
    void aProducerWaitsUntilThereIsRoom() throws InterruptedException {
        givenAQueue(1, "a");
        var producer = waitingProducer("the producer", "b");

        takeNow();

        assertThat(producer.result("take must wake a waiting producer"))
                .as("put returns true once it has added its message")
                .isTrue();
        assertThat(takeNow()).as("the message that had to wait is in the queue").isEqualTo(Optional.of("b"));
    }

    @Test
    void aClosedQueueRefusesNewMessagesButGivesUpThoseItHas() throws InterruptedException {
        givenAQueue(2, "a");
        closeNow();
        closeNow();

        assertThat(putNow("b")).as("put on a closed queue returns false").isFalse();
        assertThat(takeNow())
                .as("closing must not lose a message that was accepted")
                .isEqualTo(Optional.of("a"));
        assertThat(takeNow())
                .as("a closed queue with no messages left gives an empty result")
                .isEqualTo(Optional.empty());
    }

    @Test
    void closingReleasesEveryWaitingConsumer() throws InterruptedException {
        givenAQueue(1);
        var consumers = List.of(waitingConsumer("consumer 1"), waitingConsumer("consumer 2"));

        closeNow();

        assertThat(taken(consumers, "close must wake every waiting consumer"))
                .as("nothing was ever put")
                .isEmpty();
    }

    @Test
    void closingReleasesEveryWaitingProducer() throws InterruptedException {
        givenAQueue(1, "a");
        var producers = List.of(waitingProducer("producer 1", "b"), waitingProducer("producer 2", "c"));

        closeNow();
        takeNow();

        for (var producer : producers) {
            assertThat(producer.result("close must wake every waiting producer"))
                    .as("a put that is still waiting when the queue closes returns false, even if room appears")
                    .isFalse();
        }
        assertThat(takeNow()).as("a refused message is not added").isEqualTo(Optional.empty());
    }

    @Test
    void onlyOneThreadAtATimeUsesTheMessages() throws InterruptedException {
        for (String first : List.of("offer", "poll")) {
            for (String second : List.of("offer", "poll")) {
                givenAQueue(4, "a", "b");
                messages.holdNext(first::equals);
                var inside = callThatReaches(first, "the first").untilItStops();
                var outside = callThatReaches(second, "the second").untilItStops();
                messages.release();

                inside.result(NO_NEED_TO_WAIT);
                outside.result("a thread must get the lock once the other has finished");
            }
        }
    }

    @Test
    void aWokenConsumerChecksAgainThatThereIsAMessage() throws InterruptedException {
        givenAQueue(1);
        var consumers = new ArrayList<>(List.of(waitingConsumer("consumer 1"), waitingConsumer("consumer 2")));

        // A latecomer lines up for the lock while the one message is being added, to snatch it from those being woken.
        messages.holdNext("offer"::equals);
        var producer = put("the producer", "a").untilItStops();
        consumers.add(take("consumer 3").untilItStops());
        messages.release();
        producer.result(NO_NEED_TO_WAIT);

        assertThat(countFinished(consumers))
                .as("how many of three takes return for one message: a consumer that wakes too late must wait again")
                .isEqualTo(1);
    }

    @Test
    void aWokenProducerChecksAgainThatThereIsRoom() throws InterruptedException {
        givenAQueue(1, "a");
        var producers =
                new ArrayList<>(List.of(waitingProducer("producer 1", "b"), waitingProducer("producer 2", "c")));

        messages.holdNext("poll"::equals);
        var consumer = take("the consumer").untilItStops();
        producers.add(put("producer 3", "d").untilItStops());
        messages.release();
        consumer.result(NO_NEED_TO_WAIT);

        assertThat(countFinished(producers))
                .as("how many of three puts return for one free place: a producer that wakes too late must wait again")
                .isEqualTo(1);
    }

    @Test
    void aWakeUpIsNotWastedOnTheWrongKindOfThread() throws InterruptedException {
        givenAQueue(1);
        var consumers = new ArrayList<>(List.of(waitingConsumer("consumer 1"), waitingConsumer("consumer 2")));

        // Both producers line up for the lock before any consumer is woken. The second finds the queue full, and then
        // producers and consumers are waiting at the same time.
        messages.holdNext(method -> true);
        consumers.add(take("consumer 3").untilItStops());
        var producers = List.of(
                put("producer 1", "a").untilItStops(), put("producer 2", "b").untilItStops());
        messages.release();

        for (var producer : producers) {
            producer.result("when producers and consumers are both waiting, new room must wake a producer");
        }
        closeNow();
        assertThat(taken(consumers, "close must wake every waiting consumer"))
                .as("each message goes to exactly one consumer")
                .containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void anInterruptEndsTheWaitAndLeavesTheQueueUsable() throws InterruptedException {
        givenAQueue(1);
        assertEndsWhenInterrupted(waitingConsumer("the consumer"));
        putNow("a");
        assertEndsWhenInterrupted(waitingProducer("the producer", "b"));
        closeNow();

        assertThat(List.of(takeNow(), takeNow()))
                .as("an interrupted call neither adds nor removes a message")
                .isEqualTo(List.of(Optional.of("a"), Optional.empty()));
    }

    // Shrinking needs a failure that repeats on demand, which free-running threads do not give.
    @Property(tries = 12, shrinking = ShrinkingMode.OFF)
    void eachMessageGoesToExactlyOneConsumer(
            @ForAll @IntRange(min = 1, max = 3) int capacity,
            @ForAll @IntRange(min = 1, max = 3) int producerCount,
            @ForAll @IntRange(min = 1, max = 4) int consumerCount)
            throws InterruptedException {
        var shared = new SharedQueue<Integer>(new WatchedQueue<>(capacity));
        List<Integer> taken = new ArrayList<>();
        try (threads) {
            var consumers = IntStream.range(0, consumerCount)
                    .mapToObj(id -> threads.start("consumer " + id, () -> takeAll(shared)))
                    .toList();
            var producers = IntStream.range(0, producerCount)
                    .mapToObj(id -> threads.start("producer " + id, () -> putAll(shared, id * MESSAGES_EACH)))
                    .toList();
            for (var producer : producers) {
                assertThat(producer.result("no wake-up may be lost between checking a condition and waiting for it"))
                        .as("an open queue accepts every message")
                        .isTrue();
            }
            shared.close();
            for (var consumer : consumers) {
                taken.addAll(consumer.result("close must wake every waiting consumer"));
            }
        }
        assertThat(taken).as("no message goes to two consumers").doesNotHaveDuplicates();
        assertThat(taken.size()).as("every message goes to some consumer").isEqualTo(producerCount * MESSAGES_EACH);
    }

    private static boolean putAll(SharedQueue<Integer> shared, int first) throws InterruptedException {
        boolean allAdded = true;
        for (int message = first; message < first + MESSAGES_EACH; message++) {
            allAdded &= shared.put(message);
        }
        return allAdded;
    }

    private static List<Integer> takeAll(SharedQueue<Integer> shared) throws InterruptedException {
        List<Integer> taken = new ArrayList<>();
        for (var next = shared.take(); next.isPresent(); next = shared.take()) {
            taken.add(next.get());
        }
        return taken;
    }

    private static List<String> taken(List<Call<Optional<String>>> consumers, String rule) throws InterruptedException {
        List<String> taken = new ArrayList<>();
        for (var consumer : consumers) {
            consumer.result(rule).ifPresent(taken::add);
        }
        return taken;
    }

    /** Lets the calls go as far as they can, and counts those that returned. */
    private static int countFinished(List<? extends Call<?>> calls) throws InterruptedException {
        String rule = "one of the waiting threads can go on now, and must be woken";
        calls.get(0).awaitThat(rule, () -> calls.stream().anyMatch(Call::isDone));
        int finished = 0;
        for (var call : calls) {
            if (call.untilItStaysStopped().isDone()) {
                call.result(rule);
                finished++;
            }
        }
        return finished;
    }

    private static void assertEndsWhenInterrupted(Call<?> call) {
        String rule = "a waiting call that is interrupted throws InterruptedException";
        call.interrupt();
        assertThat(catchThrowable(() -> call.result(rule))).as(rule).isInstanceOf(InterruptedException.class);
    }

    private void givenAQueue(int capacity, String... holding) throws InterruptedException {
        messages = new WatchedQueue<>(capacity);
        queue = new SharedQueue<>(messages);
        for (String message : holding) {
            assertThat(putNow(message))
                    .as("put returns true when it adds its message")
                    .isTrue();
        }
    }

    private Call<Boolean> put(String name, String message) {
        return threads.start(name, () -> queue.put(message));
    }

    private Call<Optional<String>> take(String name) {
        return threads.start(name, queue::take);
    }

    private Call<?> callThatReaches(String method, String which) {
        return method.equals("offer") ? put(which + " thread", "c") : take(which + " thread");
    }

    private Call<Boolean> waitingProducer(String name, String message) throws InterruptedException {
        return put(name, message).mustWait("put on a full queue must wait for room");
    }

    private Call<Optional<String>> waitingConsumer(String name) throws InterruptedException {
        return take(name).mustWait("take on an empty, open queue must wait for a message");
    }

    private boolean putNow(String message) throws InterruptedException {
        return put("the producer", message).result(NO_NEED_TO_WAIT);
    }

    private Optional<String> takeNow() throws InterruptedException {
        return take("the consumer").result(NO_NEED_TO_WAIT);
    }

    private void closeNow() throws InterruptedException {
        threads.start("the closing thread", () -> {
                    queue.close();
                    return true;
                })
                .result("close never waits");
    }
}
