package dev.logwright.pubsub;

import static dev.logwright.pubsub.Fixtures.assertOutOfRange;
import static dev.logwright.pubsub.Fixtures.logOf;
import static dev.logwright.pubsub.Fixtures.message;
import static dev.logwright.pubsub.Fixtures.show;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MemoryLogTest {
    @Test
    void offsetsCountUpFromZero() {
        var log = new MemoryLog();

        assertThat(log.append(message("a")))
                .as("append returns the new message's offset, and the first is 0")
                .isEqualTo(0);
        assertThat(log.append(message("a")))
                .as("the second message's offset, even if it equals the first")
                .isEqualTo(1);
    }

    @Test
    void theEndOffsetIsOnePastTheLastMessage() {
        assertThat(logOf().endOffset()).as("the end offset of a new log").isEqualTo(0);
        assertThat(logOf("a", "b").endOffset())
                .as("the end offset of a log that holds 0:a and 1:b")
                .isEqualTo(2);
        assertThat(logOf("a", "b").startOffset())
                .as("the start offset while nothing is deleted")
                .isEqualTo(0);
    }

    @Test
    void aReadStopsAtTheLimitOrAtTheEnd() {
        var log = logOf("a", "b", "c", "d");

        assertThat(show(log.read(1, 2))).as("read(1, 2) on a, b, c, d").isEqualTo("[1:b, 2:c]");
        assertThat(show(log.read(2, 10))).as("read(2, 10) on a, b, c, d").isEqualTo("[2:c, 3:d]");
    }

    @Test
    void readingRemovesNothing() {
        var log = logOf("a", "b");
        log.read(0, 2);

        assertThat(show(log.read(0, 2)))
                .as("a second read finds the same messages")
                .isEqualTo("[0:a, 1:b]");
    }

    @Test
    void readingAtTheEndIsNotAnError() {
        assertThat(show(logOf("a").read(1, 10)))
                .as("a reader that has caught up gets no entries")
                .isEqualTo("[]");
    }

    @Test
    void offsetsOutsideTheLogAreRefused() {
        var log = logOf("a");

        assertOutOfRange("read(2, 1) on a log that ends at 1", () -> log.read(2, 1));
        assertOutOfRange("read(-1, 1)", () -> log.read(-1, 1));
        assertOutOfRange("read(4294967296, 1), an offset that is 0 when cast to int", () -> log.read(1L << 32, 1));
        assertOutOfRange("deleteBefore(2) on a log that ends at 1", () -> log.deleteBefore(2));
        assertThat(show(log.read(0, 1)))
                .as("a refused deletion deletes nothing")
                .isEqualTo("[0:a]");
    }

    @Test
    void deletingOldMessagesDoesNotRenumberTheRest() {
        var log = logOf("a", "b", "c", "d");
        log.deleteBefore(2);

        assertThat(log.startOffset())
                .as("the start offset after deleteBefore(2)")
                .isEqualTo(2);
        assertThat(log.endOffset()).as("deleting does not move the end offset").isEqualTo(4);
        assertThat(show(log.read(2, 10))).as("c and d keep their offsets").isEqualTo("[2:c, 3:d]");
        assertOutOfRange("read(1, 1) after deleteBefore(2)", () -> log.read(1, 1));
    }

    @Test
    void anEmptiedLogCarriesOnCounting() {
        var log = logOf("a", "b");
        log.deleteBefore(2);

        assertThat(log.append(message("c")))
                .as("offsets 0 and 1 have been used, and are never used again")
                .isEqualTo(2);
    }

    @Test
    void theStartNeverMovesBack() {
        var log = logOf("a", "b", "c");
        log.deleteBefore(2);
        log.deleteBefore(1);
        log.deleteBefore(-1);

        assertThat(log.startOffset())
                .as("deleteBefore(1) after deleteBefore(2) changes nothing")
                .isEqualTo(2);
    }

    @Test
    void whatWasReadDoesNotChangeWithTheLog() {
        var log = logOf("a", "b");
        List<LogEntry> read = log.read(0, 10);
        log.append(message("c"));
        log.deleteBefore(1);

        String rule = "read returns a copy, which later changes to the log do not touch";
        try {
            assertThat(show(read)).as(rule).isEqualTo("[0:a, 1:b]");
        } catch (ConcurrentModificationException e) {
            throw new AssertionError(rule + ", but this is a view of the log's own list, such as subList makes", e);
        }
    }

    @Test
    void theLimitMayBeAsLargeAsAnIntCanBe() {
        assertThat(show(logOf("a", "b").read(1, Integer.MAX_VALUE)))
                .as("read(1, Integer.MAX_VALUE) on a, b")
                .isEqualTo("[1:b]");
    }

    enum Step {
        APPEND,
        APPEND_THREE,
        DELETE_OLDEST,
        DELETE_HALF
    }

    /** Each message says which offset it should have. */
    @Property(tries = 300)
    void everyMessageKeepsItsOffsetForLife(
            @ForAll @Size(max = 30) List<Step> steps, @ForAll @IntRange(min = 1, max = 5) int maxMessages) {
        var log = new MemoryLog();
        long start = 0;
        long end = 0;
        for (Step step : steps) {
            if (step == Step.APPEND || step == Step.APPEND_THREE) {
                for (int i = 0; i < (step == Step.APPEND ? 1 : 3); i++) {
                    assertThat(log.append(numbered(end).message()))
                            .as("append returns the next offset")
                            .isEqualTo(end++);
                }
            } else {
                start = step == Step.DELETE_HALF ? (start + end) / 2 : Math.min(start + 1, end);
                log.deleteBefore(start);
            }
            assertThat(List.of(log.startOffset(), log.endOffset()))
                    .as("the start and end offsets")
                    .isEqualTo(List.of(start, end));
        }
        for (long offset = start; offset <= end; offset++) {
            assertThat(log.read(offset, maxMessages))
                    .as("read(%d, %d) on a log from %d to %d", offset, maxMessages, start, end)
                    .isEqualTo(LongStream.range(offset, end)
                            .limit(maxMessages)
                            .mapToObj(MemoryLogTest::numbered)
                            .toList());
        }
    }

    private static LogEntry numbered(long offset) {
        return new LogEntry(offset, new Message("k" + offset, "m" + offset));
    }
}
