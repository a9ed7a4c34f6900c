package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AcksTest {
    @Test
    void theMinimumIsEnoughToAppend() {
        assertThat(Acks.beforeAppend(true, placement(2, 2))).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void belowTheMinimumOnlyAcksAllIsRefused() {
        assertThat(Acks.beforeAppend(true, placement(1, 2))).isEqualTo(ErrorCode.NOT_ENOUGH_REPLICAS);
        assertThat(Acks.beforeAppend(false, placement(1, 2))).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void aBatchWaitsUntilItsLastRecordIsCommitted() {
        assertThat(Acks.afterAppend(15, 14, placement(2, 2))).isEmpty();
        assertThat(Acks.afterAppend(15, 15, placement(2, 2))).contains(ErrorCode.NONE);
    }

    @Test
    void aSetThatShrinksTooFarEndsTheWaitWithAPerhaps() {
        assertThat(Acks.afterAppend(15, 14, placement(1, 2))).contains(ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND);
    }

    @Test
    void whatWasCommittedStaysCommitted() {
        assertThat(Acks.afterAppend(15, 15, placement(1, 2))).contains(ErrorCode.NONE);
    }

    @Property
    void yesMeansCommittedAndOnlyAHealthySetKeepsAProducerWaiting(
            @ForAll @IntRange(min = 1, max = 4) int inSync,
            @ForAll @IntRange(min = 1, max = 4) int minimum,
            @ForAll @IntRange(min = 1, max = 5) int batchEnd,
            @ForAll @IntRange(max = 6) int highWatermark) {
        Placement placement = placement(inSync, minimum);
        Optional<ErrorCode> answer = Acks.afterAppend(batchEnd, highWatermark, placement);
        assertThat(answer.equals(Optional.of(ErrorCode.NONE)))
                .as("it is acknowledged exactly when it is committed")
                .isEqualTo(highWatermark >= batchEnd);
        assertThat(answer.isEmpty())
                .as("it waits exactly when it is not, and enough are in sync")
                .isEqualTo(highWatermark < batchEnd && inSync >= minimum);
        assertThat(Acks.beforeAppend(true, placement) == ErrorCode.NONE)
                .as("a new batch is appended exactly when enough are in sync")
                .isEqualTo(inSync >= minimum);
    }

    private static Placement placement(int inSync, int minimum) {
        List<Integer> replicas = List.of(1, 2, 3, 4);
        return new Placement(1, 0, replicas, replicas.subList(0, inSync), List.of(), 0, minimum, Placement.Move.NONE);
    }
}
