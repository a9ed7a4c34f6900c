package dev.logwright.clients.internal.producer;

import static dev.logwright.wire.ErrorCode.MESSAGE_TOO_LARGE;
import static dev.logwright.wire.ErrorCode.NETWORK_EXCEPTION;
import static dev.logwright.wire.ErrorCode.NOT_ENOUGH_REPLICAS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.wire.ErrorCode;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DeliveryTest {
    private static final long NEVER = Long.MAX_VALUE;

    private Delivery delivery = new Delivery(10_000, 5, 100, 300);

    @Test
    void theFirstAttemptNeedNotWaitAndNoneOverlapsAnother() {
        assertThat(delivery.nextAttemptAt()).isEqualTo(Long.MIN_VALUE);
        delivery.sent();
        assertThat(delivery.nextAttemptAt()).as("an attempt is under way").isEqualTo(NEVER);
    }

    @Test
    void thePauseCountsFromTheFailureAndDoublesUpToItsLimit() {
        for (long[] step : new long[][] {{10, 110}, {500, 700}, {1000, 1300}, {2000, 2300}}) {
            assertThat(attempt(NETWORK_EXCEPTION, step[0])).isTrue();
            assertThat(delivery.nextAttemptAt())
                    .as("after a failure at %d", step[0])
                    .isEqualTo(step[1]);
        }
    }

    @Test
    void anErrorThatWouldHappenAgainEndsTheDelivery() {
        assertThat(attempt(MESSAGE_TOO_LARGE, 10)).isFalse();
        assertThat(delivery.nextAttemptAt()).isEqualTo(NEVER);
    }

    @Test
    void theFirstAttemptIsNotARetry() {
        delivery = new Delivery(10_000, 1, 100, 300);

        assertThat(attempt(NETWORK_EXCEPTION, 10)).as("one retry is allowed").isTrue();
        assertThat(attempt(NETWORK_EXCEPTION, 200)).as("and it has been used").isFalse();
        assertThat(delivery.nextAttemptAt()).isEqualTo(NEVER);
    }

    @Test
    void noAttemptBeginsAtOrAfterTheDeadline() {
        assertThat(attempt(NETWORK_EXCEPTION, 9899)).isTrue();
        assertThat(delivery.nextAttemptAt()).isEqualTo(9999);

        delivery = new Delivery(10_000, 5, 100, 300);
        assertThat(attempt(NETWORK_EXCEPTION, 9900))
                .as("the batch waits for its deadline")
                .isTrue();
        assertThat(delivery.nextAttemptAt()).as("at 10,000 it has expired").isEqualTo(NEVER);
    }

    @Test
    void thePauseStaysAtItsLimitHoweverManyAttemptsFail() {
        delivery = new Delivery(1_000_000, Integer.MAX_VALUE, 100, 300);
        for (int i = 0; i < 200; i++) {
            assertThat(attempt(NETWORK_EXCEPTION, i * 1000L)).isTrue();
            assertThat(delivery.nextAttemptAt() - i * 1000L)
                    .as("pause %d", i + 1)
                    .isBetween(i < 2 ? 100L : 300L, 300L);
        }
    }

    @Test
    void aBatchIsInDoubtWhileItIsOnItsWay() {
        assertThat(delivery.isInDoubt()).as("it has never been sent").isFalse();
        delivery.sent();
        assertThat(delivery.isInDoubt()).as("the broker may have it by now").isTrue();
        delivery.failed(NOT_ENOUGH_REPLICAS, 10);
        assertThat(delivery.isInDoubt()).as("the broker has refused it").isFalse();
    }

    @Test
    void aRefusalLeavesNoDoubtButALostAnswerDoes() {
        attempt(MESSAGE_TOO_LARGE, 10);
        assertThat(delivery.isInDoubt())
                .as("a broker refuses a batch that is too large before it writes anything")
                .isFalse();

        delivery = new Delivery(10_000, 5, 100, 300);
        attempt(NETWORK_EXCEPTION, 10);
        assertThat(delivery.isInDoubt())
                .as("the connection may have broken after the batch was written")
                .isTrue();
    }

    @Test
    void aLaterRefusalDoesNotClearAnEarlierDoubt() {
        attempt(NETWORK_EXCEPTION, 10);
        attempt(MESSAGE_TOO_LARGE, 200);

        assertThat(delivery.isInDoubt())
                .as("the first attempt may have been written")
                .isTrue();
    }

    @Property
    void aDeliveryEndsAtTheFirstReasonToAndRemembersEveryDoubt(
            @ForAll @IntRange(max = 6) int retries,
            @ForAll @IntRange(min = 1, max = 50) int backoff,
            @ForAll("errors") List<ErrorCode> errors) {
        delivery = new Delivery(1000, retries, backoff, 150);
        long now = 0;
        for (int i = 0; i < errors.size() && delivery.nextAttemptAt() != NEVER; i++) {
            now = Math.max(now, delivery.nextAttemptAt()) + 7;
            boolean again = errors.get(i).isRetriable() && i < retries;
            long next = now + Math.min((long) backoff << i, 150);

            assertThat(attempt(errors.get(i), now))
                    .as("whether to go on after failure %d", i + 1)
                    .isEqualTo(again);
            assertThat(delivery.nextAttemptAt())
                    .as("the attempt after failure %d", i + 1)
                    .isEqualTo(again && next < 1000 ? next : NEVER);
            assertThat(delivery.isInDoubt())
                    .as("in doubt after %s", errors.subList(0, i + 1))
                    .isEqualTo(!errors.subList(0, i + 1).stream().allMatch(Delivery::provesUnwritten));
        }
    }

    @Provide
    Arbitrary<List<ErrorCode>> errors() {
        return Arbitraries.of(
                        NOT_ENOUGH_REPLICAS,
                        NETWORK_EXCEPTION,
                        ErrorCode.CORRUPT_MESSAGE,
                        ErrorCode.NOT_LEADER_OR_FOLLOWER,
                        ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND,
                        ErrorCode.REQUEST_TIMED_OUT,
                        MESSAGE_TOO_LARGE,
                        ErrorCode.UNKNOWN_SERVER_ERROR)
                .list()
                .ofMinSize(1)
                .ofMaxSize(8);
    }

    private boolean attempt(ErrorCode error, long failsAt) {
        delivery.sent();
        return delivery.failed(error, failsAt);
    }
}
