package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CatchUpTest {
    private static final int EPOCH = 7;

    @Test
    void batchesThatFollowOnAreAppendedInOrder() {
        var log = new Target(10);
        CatchUp.copy(List.of(batch(10, 3), batch(13, 1)), log);
        assertThat(log.calls).containsExactly("append 10-12", "append 13-13");
    }

    @Test
    void theLogSkipsWhatCompactionHasEmptied() {
        var log = new Target(10);
        CatchUp.copy(List.of(batch(20, 2), batch(22, 1), batch(24, 1)), log);
        assertThat(log.calls)
                .containsExactly("skip to 20", "append 20-21", "append 22-22", "skip to 24", "append 24-24");
    }

    @Test
    void anEmptyBatchThatBeginsEarlierOnlyMovesTheEnd() {
        var log = new Target(22);
        CatchUp.copy(List.of(RecordBatch.filler(18, 30, EPOCH, 0), batch(30, 1)), log);
        assertThat(log.calls).containsExactly("skip to 30", "append 30-30");
    }

    @Test
    void theEndMovesEvenIfNoBatchFollowsTheEmptyOne() {
        var log = new Target(22);
        CatchUp.copy(List.of(RecordBatch.filler(18, 30, EPOCH, 0)), log);
        assertThat(log.calls)
                .as("a follower that stayed at 22 would be sent the same batch for ever")
                .containsExactly("skip to 30");
    }

    @Test
    void anyOtherEmptyBatchIsAppendedBecauseItMayBeginAnEpoch() {
        var log = new Target(5);
        CatchUp.copy(List.of(RecordBatch.filler(5, 8, EPOCH, 0), RecordBatch.filler(9, 10, EPOCH, 0)), log);
        assertThat(log.calls).containsExactly("append 5-7", "skip to 9", "append 9-9");
    }

    @Test
    void aDamagedBatchEndsTheCopyAndChangesNothing() {
        for (RecordBatch damaged : List.of(batch(1, 1), batch(5, 1), RecordBatch.filler(0, 6, EPOCH, 0))) {
            damaged.buffer().put(30, (byte) 99);
            var log = new Target(0);
            assertThatThrownBy(() -> CatchUp.copy(List.of(batch(0, 1), damaged, batch(6, 1)), log))
                    .isInstanceOf(CorruptBatchException.class);
            assertThat(log.calls).as("only what came before it is copied").containsExactly("append 0-0");
        }
    }

    @Test
    void theHighWatermarkIsTheLeadersAsFarAsTheLogReaches() {
        assertThat(CatchUp.highWatermark(5, 20, 30)).isEqualTo(20);
        assertThat(CatchUp.highWatermark(5, 100, 30))
                .as("it never passes the log's end")
                .isEqualTo(30);
        assertThat(CatchUp.highWatermark(25, 20, 30)).as("it never falls").isEqualTo(25);
    }

    @Property
    void everyBatchLandsAtItsOwnOffsets(
            @ForAll boolean far, @ForAll @Size(max = 8) List<@IntRange(max = 3) Integer> gaps) {
        var log = new Target(far ? 5_000_000_000L : 0);
        var batches = new ArrayList<RecordBatch>();
        long next = log.end;
        for (int gap : gaps) {
            batches.add(batch(next + gap, 1 + batches.size() % 3));
            next = batches.get(batches.size() - 1).nextOffset();
        }
        List<String> expected = batches.stream().map(CatchUpTest::describe).toList();

        CatchUp.copy(List.copyOf(batches), log);
        assertThat(log.calls).filteredOn(call -> call.startsWith("append")).isEqualTo(expected);
        assertThat(log.end).as("the log ends where the last batch does").isEqualTo(next);
    }

    private static RecordBatch batch(long baseOffset, int records) {
        var builder = new BatchBuilder(Compression.NONE);
        for (int i = 0; i < records; i++) {
            builder.append(0, null, new byte[1]);
        }
        RecordBatch batch = builder.build();
        batch.stampBaseOffset(baseOffset);
        batch.stampLeaderEpoch(EPOCH);
        return batch;
    }

    private static String describe(RecordBatch batch) {
        return "append " + batch.baseOffset() + "-" + batch.lastOffset();
    }

    private static final class Target implements CopyTarget {
        private final List<String> calls = new ArrayList<>();
        private long end;

        Target(long end) {
            this.end = end;
        }

        @Override
        public long endOffset() {
            return end;
        }

        @Override
        public void append(RecordBatch batch) {
            assertThat(batch.baseOffset())
                    .as("an appended batch begins at the log's end")
                    .isEqualTo(end);
            assertThat(batch.header().leaderEpoch()).as("it keeps its epoch").isEqualTo(EPOCH);
            calls.add(describe(batch));
            end = batch.nextOffset();
        }

        @Override
        public void skipTo(long offset, RecordBatch following) {
            assertThat(offset).as("a skip goes forward").isGreaterThan(end);
            assertThat(offset)
                    .as("a skip goes to the start or the end of the batch that it is given")
                    .isIn(following.baseOffset(), following.nextOffset());
            calls.add("skip to " + offset);
            end = offset;
        }
    }
}
