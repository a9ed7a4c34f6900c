package dev.logwright.clients.internal.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** A batch is drawn with an {@code x} for each record and a dot for each that is gone. {@code C} is a control batch. */
class FetchedRecordsTest {
    private FetchedRecords fetched = new FetchedRecords(new Position(10, 0));

    @Test
    void peekingDoesNotMoveThePosition() {
        assertThat(peek(5)).as("nothing has been fetched").isEmpty();
        fetched.add(List.of(batch(10, "xxx", 1)));

        assertThat(peek(2)).containsExactly(10L, 11L);
        assertThat(peek(5)).containsExactly(10L, 11L, 12L);
        assertThat(peek(1)).containsExactly(10L);
        fetched.advance(0);
        assertThat(fetched.position())
                .as("the application has been given nothing")
                .isEqualTo(new Position(10, 0));
    }

    @Test
    void advancingMovesToTheNextOffsetInTheRecordsEpoch() {
        RecordBatch second = batch(12, "xx", 2);
        fetched.add(List.of(batch(10, "xx", 1), second));

        assertThat(peek(3)).as("a peek spans batches").containsExactly(10L, 11L, 12L);
        assertThat(fetched.peek(3).get(2).batch()).isEqualTo(second.header());
        fetched.advance(2);
        assertThat(fetched.position()).as("nothing of epoch 2 has been read").isEqualTo(new Position(12, 1));
        assertThat(peek(3)).containsExactly(12L, 13L);
    }

    @Test
    void recordsBeforeThePositionAreLeftOut() {
        fetched.add(List.of(batch(8, "xxxx", 1)));

        assertThat(peek(5)).containsExactly(10L, 11L);
    }

    @Test
    void aControlBatchIsPassedAndNeverShown() {
        fetched.add(List.of(batch(10, "C", 1)));

        assertThat(peek(5)).isEmpty();
        assertThat(fetched.position()).isEqualTo(new Position(11, 1));
    }

    @Test
    void thePositionPassesWhatCompactionHasRemoved() {
        fetched.add(List.of(batch(10, "x..", 1), batch(15, "..", 2)));

        assertThat(peek(5)).containsExactly(10L);
        fetched.advance(1);
        assertThat(peek(5)).isEmpty();
        assertThat(fetched.position())
                .as("or the same batches would be fetched for ever")
                .isEqualTo(new Position(17, 2));
    }

    @Test
    void thePositionNeverGoesBack() {
        fetched.add(List.of(batch(5, "xx", 1)));

        assertThat(peek(5)).isEmpty();
        assertThat(fetched.position()).isEqualTo(new Position(10, 0));
    }

    @Test
    void aBatchThatDoesNotMoveThePositionDoesNotChangeItsEpoch() {
        fetched.add(List.of(batch(8, "xx", 1)));

        assertThat(peek(5)).isEmpty();
        assertThat(fetched.position())
                .as("the batch ends just where the position is, so the epoch is still the start's")
                .isEqualTo(new Position(10, 0));
    }

    @Test
    void theRecordsBeforeADamagedBatchComeFirstAndNoneIsSkipped() {
        RecordBatch damaged = batch(13, "x", 1);
        damaged.buffer().put(damaged.sizeInBytes() - 2, (byte) 1);
        fetched.add(List.of(batch(10, "xx", 1), batch(12, "C", 1), damaged, batch(14, "x", 1)));

        assertThat(peek(5)).containsExactly(10L, 11L);
        fetched.advance(2);
        assertThatThrownBy(() -> peek(5)).isInstanceOf(CorruptBatchException.class);
        assertThat(peek(5))
                .as("the damaged batch and all after it have been dropped")
                .isEmpty();
        assertThat(fetched.position())
                .as("the damaged batch is the next to fetch")
                .isEqualTo(new Position(13, 1));

        fetched.add(List.of(batch(13, "x", 1)));
        assertThat(peek(5)).containsExactly(13L);
    }

    @Property(tries = 300)
    void everyVisibleRecordIsReadOnceAndThePositionReachesTheEnd(
            @ForAll("logs") List<String> drawings,
            @ForAll @IntRange(max = 3) int start,
            @ForAll @IntRange(min = 1, max = 3) int batchesPerFetch,
            @ForAll @IntRange(min = 1, max = 6) int max) {
        List<RecordBatch> log = log(drawings);
        var unread = new ArrayList<>(log.stream()
                .filter(batch -> !batch.header().isControl())
                .flatMap(batch -> batch.records().stream())
                .map(LogRecord::offset)
                .filter(offset -> offset >= start)
                .toList());
        fetched = new FetchedRecords(new Position(start, -1));

        for (List<RecordBatch> next = fetch(log, batchesPerFetch);
                !next.isEmpty();
                next = fetch(log, batchesPerFetch)) {
            long end = next.get(next.size() - 1).nextOffset();
            fetched.add(next);
            for (List<Long> seen = peek(max); !seen.isEmpty(); seen = peek(max)) {
                assertThat(seen)
                        .isEqualTo(unread.stream()
                                .filter(each -> each < end)
                                .limit(max)
                                .toList());
                checkPosition(log, start, unread);
                int used = (seen.size() + 1) / 2;
                fetched.advance(used);
                unread.subList(0, used).clear();
                assertThat(fetched.position().offset())
                        .as("it is after what was passed")
                        .isGreaterThan(seen.get(used - 1));
                checkPosition(log, start, unread);
            }
            assertThat(fetched.position().offset())
                    .as("all that was fetched is used up")
                    .isEqualTo(end);
            checkPosition(log, start, unread);
        }
        assertThat(unread).isEmpty();
    }

    /** A dash is an offset whose whole batch is gone. */
    @Provide
    Arbitrary<List<String>> logs() {
        Arbitrary<String> records =
                Arbitraries.strings().withChars("x.").ofMinLength(1).ofMaxLength(4);
        return Arbitraries.oneOf(records, records, Arbitraries.of("C", "-"))
                .list()
                .ofMaxSize(8);
    }

    private void checkPosition(List<RecordBatch> log, long start, List<Long> unread) {
        Position position = fetched.position();
        assertThat(unread).as("%s is not after an unread record", position).allMatch(each -> each >= position.offset());
        int epoch = log.stream()
                .filter(batch -> position.offset() > start && batch.baseOffset() < position.offset())
                .map(batch -> batch.header().leaderEpoch())
                .reduce(-1, (earlier, later) -> later);
        assertThat(position.leaderEpoch())
                .as("the epoch at offset %d", position.offset())
                .isEqualTo(epoch);
    }

    private List<RecordBatch> fetch(List<RecordBatch> log, int count) {
        long from = fetched.position().offset();
        return log.stream()
                .filter(batch -> batch.nextOffset() > from)
                .limit(count)
                .toList();
    }

    private List<Long> peek(int max) {
        return fetched.peek(max).stream().map(each -> each.record().offset()).toList();
    }

    private static List<RecordBatch> log(List<String> drawings) {
        var log = new ArrayList<RecordBatch>();
        long offset = 0;
        for (String drawing : drawings) {
            if (!drawing.equals("-")) {
                log.add(batch(offset, drawing, log.size()));
            }
            offset += drawing.length();
        }
        return log;
    }

    private static RecordBatch batch(long baseOffset, String drawing, int leaderEpoch) {
        var builder = new BatchBuilder(Compression.NONE);
        drawing.chars().forEach(each -> builder.append(0, null, new byte[1]));
        RecordBatch batch = drawing.equals("C")
                ? new TransactionMarker(true, 0).toBatch(1, (short) 0, 0)
                : builder.build()
                        .retain(1024, record -> drawing.charAt((int) record.offset()) == 'x', OptionalLong.empty());
        batch.stampBaseOffset(baseOffset);
        batch.stampLeaderEpoch(leaderEpoch);
        return batch;
    }
}
