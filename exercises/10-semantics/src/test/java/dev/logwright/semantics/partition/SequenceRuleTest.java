package dev.logwright.semantics.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.Refusal;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SequenceRuleTest {
    private static final ProducerState KNOWN =
            ProducerState.stranger((short) 2).after(batch(2, 0, 3, 40), 0).after(batch(2, 3, 2, 51), 0);

    @Test
    void theBatchThatIsDueIsNew() {
        assertThat(SequenceRule.judge(KNOWN, batch(2, 5, 5, 0))).isEmpty();
    }

    @Test
    void aRetryOfAnyRecentBatchGetsItsFirstOffset() {
        assertThat(SequenceRule.judge(KNOWN, batch(2, 3, 2, 0))).hasValue(51);
        assertThat(SequenceRule.judge(KNOWN, batch(2, 0, 3, 0))).hasValue(40);
    }

    @Test
    void aGapIsRefused() {
        assertRefused(KNOWN, batch(2, 6, 1, 0));
    }

    @Test
    void aBatchThatOnlyOverlapsARecentOneIsRefused() {
        assertRefused(KNOWN, batch(2, 3, 3, 0));
        assertRefused(KNOWN, batch(2, 3, 1, 0));
        assertRefused(KNOWN, batch(2, 4, 1, 0));
    }

    @Test
    void aHigherEpochStartsFromZeroAndCopiesNothing() {
        assertThat(SequenceRule.judge(KNOWN, batch(3, 0, 3, 0))).isEmpty();
        assertRefused(KNOWN, batch(3, 5, 1, 0));
        assertRefused(KNOWN, batch(3, 3, 2, 0));
    }

    @Test
    void aStrangerMayStartAnywhereButNotInAHigherEpoch() {
        assertThat(SequenceRule.judge(ProducerState.stranger((short) 2), batch(2, 77, 1, 0)))
                .isEmpty();
        assertRefused(ProducerState.stranger((short) 2), batch(3, 77, 1, 0));
    }

    @Property(tries = 200)
    void eachBatchIsNewOnceAndThenACopyWhileItIsAmongTheLastFive(
            @ForAll boolean wraps, @ForAll @Size(min = 1, max = 10) List<@IntRange(min = 1, max = 3) Integer> sizes) {
        ProducerState known = ProducerState.stranger((short) 0);
        var stored = new ArrayList<BatchHeader>();
        int sequence = wraps ? Integer.MAX_VALUE - 4 : 0;
        for (int size : sizes) {
            BatchHeader next = batch(0, sequence, size, 5_000_000_000L + 10L * stored.size());
            assertThat(SequenceRule.judge(known, next))
                    .as("the next batch is new")
                    .isEmpty();
            known = known.after(next, 0);
            stored.add(next);
            sequence = next.sequenceAt(next.nextOffset());
            for (int i = 0; i < stored.size(); i++) {
                BatchHeader retry =
                        batch(0, stored.get(i).baseSequence(), stored.get(i).recordCount(), 0);
                if (stored.size() - i <= 5) {
                    assertThat(SequenceRule.judge(known, retry))
                            .as("a retry")
                            .hasValue(stored.get(i).baseOffset());
                } else {
                    assertRefused(known, retry);
                }
            }
        }
    }

    private static void assertRefused(ProducerState known, BatchHeader batch) {
        assertThatThrownBy(
                        () -> SequenceRule.judge(known, batch),
                        "numbers %d to %d in epoch %d are refused",
                        batch.baseSequence(),
                        batch.lastSequence(),
                        batch.producerEpoch())
                .isInstanceOfSatisfying(
                        Refusal.class,
                        refusal -> assertThat(refusal.error()).isEqualTo(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER));
    }

    private static BatchHeader batch(int epoch, int firstSequence, int records, long baseOffset) {
        var builder = new BatchBuilder(Compression.NONE).producer(7, (short) epoch, firstSequence);
        for (int i = 0; i < records; i++) {
            builder.append(0, null, new byte[1]);
        }
        RecordBatch batch = builder.build();
        batch.stampBaseOffset(baseOffset);
        return batch.header();
    }
}
