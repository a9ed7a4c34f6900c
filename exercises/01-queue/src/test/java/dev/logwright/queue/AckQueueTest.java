package dev.logwright.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class AckQueueTest {
    private static final long TIMEOUT = 100;
    private static final String NOTHING = "nothing";

    private MessageQueue<String> source;
    private AckQueue<String> queue;

    @Test
    void newMessagesComeInOrderAsFirstAttempts() {
        givenAQueue(5, "a", "b");

        expect(0, "a, attempt 1", "the source holds a and b, and its oldest message comes first");
        expect(0, "b, attempt 1", "a is in flight, so b is next");
        expect(0, NOTHING, "both messages are in flight");
        assertThat(queue.inFlight())
                .as("messages in flight after two deliveries")
                .isEqualTo(2);
    }

    @Test
    void anAcknowledgedMessageIsGoneForGood() {
        givenAQueue(5, "a");

        assertThat(queue.acknowledge(receiptAt(0)))
                .as("acknowledging a message in flight returns true")
                .isTrue();
        assertThat(queue.inFlight())
                .as("messages in flight after the only one was acknowledged")
                .isEqualTo(0);
        expect(1_000, NOTHING, "an acknowledged message is never delivered again");
    }

    @Test
    void anUnansweredMessageComesBackExactlyAtTheTimeout() {
        givenAQueue(5, "a");
        receiptAt(1_000);

        expect(1_099, NOTHING, "delivered at 1000 with a timeout of 100, a is not yet overdue");
        expect(1_100, "a, attempt 2", "delivered at 1000 with a timeout of 100, a is overdue");
        assertThat(queue.inFlight())
                .as("a message delivered twice is still one message in flight")
                .isEqualTo(1);
    }

    @Test
    void everyDeliveryGetsANewReceipt() {
        givenAQueue(5, "a", "b");
        List<Long> receipts = List.of(receiptAt(0), receiptAt(0), receiptAt(100), receiptAt(100));

        assertThat(receipts)
                .as("the receipts for a, b, a again and b again all differ")
                .doesNotHaveDuplicates();
    }

    @Test
    void eachDeliveryGetsTheWholeTimeout() {
        givenAQueue(5, "a");
        receiptAt(0);
        receiptAt(150);

        expect(249, NOTHING, "the timeout of 100 counts from the latest delivery, at 150");
        expect(250, "a, attempt 3", "the timeout of 100 counts from the latest delivery, at 150");
    }

    @Test
    void overdueMessagesComeOldestFirstAndBeforeNewOnes() {
        givenAQueue(5, "a", "b", "c");
        receiptAt(0);
        receiptAt(0);

        expect(100, "a, attempt 2", "a and b are overdue and c is new; a was delivered first");
        expect(200, "b, attempt 2", "a and b are overdue, and b's latest delivery is the older");
    }

    @Test
    void aReceiptWorksOnlyOnce() {
        givenAQueue(5, "a", "b");
        long receipt = receiptAt(0);
        queue.acknowledge(receipt);
        receiptAt(0);

        assertThat(queue.acknowledge(receipt))
                .as("a's receipt is used up, and must not now stand for b")
                .isFalse();
    }

    @Test
    void aRedeliveryCancelsTheEarlierReceipt() {
        givenAQueue(5, "a");
        long first = receiptAt(0);
        long second = receiptAt(100);

        assertThat(queue.acknowledge(first))
                .as("a has been delivered again, so its first receipt is refused")
                .isFalse();
        assertThat(queue.acknowledge(second))
                .as("the receipt of the latest delivery is accepted")
                .isTrue();
    }

    @Test
    void aLateAcknowledgementCountsUntilTheMessageIsRedelivered() {
        givenAQueue(5, "a", "b");
        receiptAt(0);
        long late = receiptAt(0);
        receiptAt(500);

        assertThat(queue.inFlight())
                .as("a was redelivered and b is overdue: both are in flight")
                .isEqualTo(2);
        assertThat(queue.acknowledge(late))
                .as("b is overdue, but has not been redelivered, so its receipt is good")
                .isTrue();
    }

    @Test
    void theLimitOnMessagesInFlightHoldsBackOnlyNewOnes() {
        givenAQueue(1, "a", "b");
        receiptAt(0);

        expect(0, NOTHING, "maxInFlight is 1 and a is in flight");
        assertThat(source.size())
                .as("b stays in the source until it can be delivered")
                .isEqualTo(1);
        var again = expect(
                100, "a, attempt 2", "a redelivery adds nothing to the messages in flight, so the limit allows it");
        queue.acknowledge(again.orElseThrow().receipt());
        expect(100, "b, attempt 1", "acknowledging a made room for b");
    }

    @Test
    void equalMessagesAreTrackedSeparately() {
        givenAQueue(5, "tick", "tick");
        long first = receiptAt(0);
        expect(0, "tick, attempt 1", "the second tick is a new message");
        queue.acknowledge(first);

        expect(100, "tick, attempt 2", "only one of the two ticks was acknowledged");
    }

    enum Step {
        RECEIVE,
        WAIT_HALF_THE_TIMEOUT,
        ACKNOWLEDGE_NEWEST_RECEIPT,
        ACKNOWLEDGE_OLDEST_RECEIPT
    }

    private record Made(Delivery<String> delivery, long at) {}

    @Property
    void aMessageKeepsComingBackUntilItIsAcknowledged(
            @ForAll @IntRange(min = 1, max = 4) int maxInFlight, @ForAll @Size(max = 100) List<Step> steps) {
        givenAQueue(maxInFlight);
        List<Made> unanswered = new ArrayList<>();
        List<Long> receiptsHeld = new ArrayList<>();
        List<Long> receiptsEver = new ArrayList<>();
        int sent = 0;
        long now = 0;
        for (Step step : steps) {
            if (step == Step.WAIT_HALF_THE_TIMEOUT) {
                now += TIMEOUT / 2;
            } else if (step == Step.RECEIVE) {
                source.offer("m" + sent); // The source has one place, so this tops it up.
                String expected = NOTHING;
                if (!unanswered.isEmpty() && unanswered.get(0).at() + TIMEOUT <= now) {
                    Delivery<String> overdue = unanswered.remove(0).delivery();
                    expected = overdue.message() + ", attempt " + (overdue.attempt() + 1);
                } else if (unanswered.size() < maxInFlight) {
                    expected = "m" + sent++ + ", attempt 1";
                }
                var delivery = expect(
                        now, expected, "the oldest overdue message comes, or else a new one if the limit allows");
                if (delivery.isPresent()) {
                    unanswered.add(new Made(delivery.get(), now));
                    receiptsHeld.add(delivery.get().receipt());
                    receiptsEver.add(delivery.get().receipt());
                }
            } else if (!receiptsHeld.isEmpty()) {
                long receipt =
                        receiptsHeld.remove(step == Step.ACKNOWLEDGE_OLDEST_RECEIPT ? 0 : receiptsHeld.size() - 1);
                assertThat(queue.acknowledge(receipt))
                        .as("a receipt is accepted exactly when it is its message's latest")
                        .isEqualTo(unanswered.removeIf(made -> made.delivery().receipt() == receipt));
            }
            assertThat(queue.inFlight())
                    .as("messages delivered and not acknowledged")
                    .isEqualTo(unanswered.size());
        }
        assertThat(receiptsEver).as("no receipt is given out twice").doesNotHaveDuplicates();
    }

    private void givenAQueue(int maxInFlight, String... messages) {
        source = new BoundedQueue<>(Math.max(1, messages.length));
        queue = new AckQueue<>(source, TIMEOUT, maxInFlight);
        List.of(messages).forEach(source::offer);
    }

    private long receiptAt(long now) {
        var delivery = queue.receive(now);
        assertThat(delivery)
                .as("receive(%d) has a new or overdue message to deliver", now)
                .isPresent();
        return delivery.orElseThrow().receipt();
    }

    private Optional<Delivery<String>> expect(long now, String expected, String rule) {
        var delivery = queue.receive(now);
        assertThat(delivery.map(made -> made.message() + ", attempt " + made.attempt())
                        .orElse(NOTHING))
                .as("receive(%d): %s", now, rule)
                .isEqualTo(expected);
        return delivery;
    }
}
