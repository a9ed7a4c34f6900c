package dev.logwright.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class DeadLetterRouterTest {
    private static final long TIMEOUT = 100;

    private AckQueue<String> source;
    private MessageQueue<String> deadLetters;
    private DeadLetterRouter<String> router;

    @Test
    void aDeliveryPassesThroughForTheConsumerToAcknowledge() {
        givenARouter(2, 5, "a");

        var delivery = router.receive(0);

        assertThat(delivery.map(Delivery::message))
                .as("a first attempt reaches the consumer")
                .isEqualTo(Optional.of("a"));
        assertThat(source.acknowledge(delivery.orElseThrow().receipt()))
                .as("the consumer's receipt is good at the source: the router has not used it")
                .isTrue();
        assertThat(receive(0))
                .as("with nothing in the source, the result is empty")
                .isEqualTo(Optional.empty());
    }

    @Test
    void theLastAllowedAttemptStillReachesAConsumer() {
        givenARouter(2, 5, "a");
        receive(0);

        assertThat(receive(100))
                .as("maxAttempts is 2, so attempt 2 is delivered")
                .isEqualTo(Optional.of("a"));
        assertThat(deadLetters.size())
                .as("the last attempt may yet succeed, so there is no dead letter")
                .isEqualTo(0);
    }

    @Test
    void aMessageThatHasUsedItsAttemptsBecomesADeadLetter() {
        givenARouter(1, 5, "a");
        receive(0);

        assertThat(receive(100))
                .as("maxAttempts is 1, so no consumer sees attempt 2")
                .isEqualTo(Optional.empty());
        assertThat(drainDeadLetters()).as("the dead letters").isEqualTo(List.of("a"));
        assertThat(source.inFlight())
                .as("a dead letter has left the source, so nothing is in flight")
                .isEqualTo(0);
    }

    @Test
    void deadLettersDoNotHoldUpTheMessageBehindThem() {
        givenARouter(1, 5, "a", "b", "c");
        receive(0);
        receive(0);

        assertThat(receive(100))
                .as("one call sets a and b aside and goes on to c")
                .isEqualTo(Optional.of("c"));
        assertThat(drainDeadLetters())
                .as("the dead letters, in the order they were met")
                .isEqualTo(List.of("a", "b"));
    }

    @Test
    void aDeadLetterWithNowhereToGoIsNotLost() {
        givenARouter(1, 1, "a", "b", "c");
        receive(0);
        receive(0);

        assertThat(receive(100))
                .as("b does not fit in the dead letters, but c is still delivered")
                .isEqualTo(Optional.of("c"));
        assertThat(source.inFlight())
                .as("messages in flight: b could not be stored, so it stays there beside c")
                .isEqualTo(2);
        assertThat(drainDeadLetters()).as("the dead letters have room for one").isEqualTo(List.of("a"));
        assertThat(receive(200)).as("b and c are both past their attempts").isEqualTo(Optional.empty());
        assertThat(drainDeadLetters())
                .as("b moves when it is next overdue and there is room")
                .isEqualTo(List.of("b"));
    }

    @Test
    void equalMessagesEachGetTheirOwnAttempts() {
        givenARouter(1, 5, "tick", "tick");
        receive(0);

        assertThat(receive(0))
                .as("the second tick is a new message, on its first attempt")
                .isEqualTo(Optional.of("tick"));
    }

    /** Message {@code m3} fails as many times as {@code failures.get(3)} says, and then succeeds. */
    @Property
    void everyMessageEndsUpEitherDoneOrDead(
            @ForAll @IntRange(min = 1, max = 3) int maxAttempts,
            @ForAll @IntRange(min = 1, max = 3) int deadLetterCapacity,
            @ForAll @Size(max = 8) List<@IntRange(max = 4) Integer> failures) {
        List<String> messages =
                IntStream.range(0, failures.size()).mapToObj(i -> "m" + i).toList();
        givenARouter(maxAttempts, deadLetterCapacity, messages.toArray(String[]::new));
        List<String> seen = new ArrayList<>();
        List<String> dead = new ArrayList<>();

        for (int round = 0; round <= maxAttempts + messages.size(); round++) {
            for (int call = 0; call < messages.size(); call++) {
                router.receive(round * TIMEOUT).ifPresent(delivery -> {
                    seen.add(delivery.message());
                    if (delivery.attempt() > failures.get(messages.indexOf(delivery.message()))) {
                        source.acknowledge(delivery.receipt());
                    }
                });
            }
            dead.addAll(drainDeadLetters());
        }

        for (int i = 0; i < messages.size(); i++) {
            assertThat(Collections.frequency(seen, messages.get(i)))
                    .as("m%d is shown to consumers until it succeeds or has had maxAttempts", i)
                    .isEqualTo(Math.min(failures.get(i) + 1, maxAttempts));
            assertThat(Collections.frequency(dead, messages.get(i)))
                    .as("m%d is a dead letter once if all its attempts failed, and otherwise never", i)
                    .isEqualTo(failures.get(i) >= maxAttempts ? 1 : 0);
        }
    }

    private void givenARouter(int maxAttempts, int deadLetterCapacity, String... messages) {
        var incoming = new BoundedQueue<String>(20);
        source = new AckQueue<>(incoming, TIMEOUT, 20);
        deadLetters = new BoundedQueue<>(deadLetterCapacity);
        router = new DeadLetterRouter<>(source, maxAttempts, deadLetters);
        List.of(messages).forEach(incoming::offer);
    }

    private Optional<String> receive(long now) {
        return router.receive(now).map(Delivery::message);
    }

    private List<String> drainDeadLetters() {
        return Stream.generate(deadLetters::poll)
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }
}
