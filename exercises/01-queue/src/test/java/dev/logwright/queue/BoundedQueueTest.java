package dev.logwright.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class BoundedQueueTest {
    @Test
    void aQueueWithRoomAcceptsTheMessage() {
        var queue = new BoundedQueue<String>(1);

        assertThat(queue.offer("a"))
                .as("an empty queue of capacity 1 has room, so offer returns true")
                .isTrue();
    }

    @Test
    void sizeCountsTheWaitingMessages() {
        var queue = new BoundedQueue<String>(5);
        assertThat(queue.size()).as("the size of a new queue").isEqualTo(0);

        queue.offer("a");
        queue.offer("b");
        assertThat(queue.size()).as("the size after two offers").isEqualTo(2);
    }

    @Test
    void messagesLeaveInTheOrderTheyCame() {
        var queue = queueHolding(5, "a", "b", "c");

        assertThat(queue.poll())
                .as("after offering a, b and c, the oldest leaves first")
                .isEqualTo(Optional.of("a"));
        assertThat(queue.poll())
                .as("poll removes what it returns, so b is next")
                .isEqualTo(Optional.of("b"));
        assertThat(queue.size()).as("the size after three offers and two polls").isEqualTo(1);
    }

    @Test
    void anEmptyQueueHasNothingToGive() {
        var queue = new BoundedQueue<String>(5);

        assertThat(queue.poll()).as("polling an empty queue is not an error").isEqualTo(Optional.empty());
        assertThat(queue.size()).as("the size after polling an empty queue").isEqualTo(0);
    }

    @Test
    void aFullQueueRefusesTheMessage() {
        var queue = queueHolding(2, "a", "b");

        assertThat(queue.offer("c"))
                .as("a queue of capacity 2 that holds a and b is full, so offer returns false")
                .isFalse();
    }

    @Test
    void aRefusalChangesNothing() {
        var queue = queueHolding(2, "a", "b");
        queue.offer("c");

        assertThat(queue.size())
                .as("the size of a full queue of capacity 2 after it refused c")
                .isEqualTo(2);
        assertThat(List.of(queue.poll(), queue.poll(), queue.poll()))
                .as("a and b were accepted and c was refused, so three polls give a, b and nothing")
                .isEqualTo(List.of(Optional.of("a"), Optional.of("b"), Optional.empty()));
    }

    @Test
    void pollingMakesRoom() {
        var queue = queueHolding(2, "a", "b");
        queue.poll();

        assertThat(queue.offer("c"))
                .as("capacity limits the messages waiting now, not all that were ever offered")
                .isTrue();
    }

    @Test
    void equalMessagesAreStillSeparateMessages() {
        var queue = queueHolding(5, "tick", "tick");

        assertThat(queue.size())
                .as("the size after offering the same text twice")
                .isEqualTo(2);
    }

    @Test
    void twoQueuesShareNothing() {
        var first = queueHolding(5, "a");
        var second = new BoundedQueue<String>(5);

        assertThat(List.of(first.size(), second.size()))
                .as("the sizes of two queues after an offer to the first (is a field static?)")
                .isEqualTo(List.of(1, 0));
    }

    enum Step {
        OFFER,
        POLL
    }

    /** The accepted messages are numbered 0, 1, 2, ..., so two counters say all that should be in the queue. */
    @Property
    void whateverIsAcceptedLeavesOnceAndInOrder(
            @ForAll @IntRange(min = 1, max = 20) int capacity, @ForAll @Size(max = 200) List<Step> steps) {
        var queue = new BoundedQueue<Integer>(capacity);
        int accepted = 0;
        int polled = 0;
        for (Step step : steps) {
            int waiting = accepted - polled;
            if (step == Step.OFFER) {
                boolean hasRoom = waiting < capacity;
                assertThat(queue.offer(hasRoom ? accepted++ : -1))
                        .as("offer accepts exactly when there is room; %d of %d places are taken", waiting, capacity)
                        .isEqualTo(hasRoom);
            } else {
                assertThat(queue.poll())
                        .as("poll returns the oldest waiting message; the accepted ones are numbered from 0")
                        .isEqualTo(waiting == 0 ? Optional.empty() : Optional.of(polled++));
            }
            assertThat(queue.size())
                    .as("size is the messages accepted minus those polled")
                    .isEqualTo(accepted - polled);
        }
    }

    private static BoundedQueue<String> queueHolding(int capacity, String... messages) {
        var queue = new BoundedQueue<String>(capacity);
        for (String message : messages) {
            assertThat(queue.offer(message))
                    .as("a queue of capacity %d has room for %s", capacity, List.of(messages))
                    .isTrue();
        }
        return queue;
    }
}
