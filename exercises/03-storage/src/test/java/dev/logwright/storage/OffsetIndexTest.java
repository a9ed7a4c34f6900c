package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class OffsetIndexTest {
    private final MemoryEntries entries = new MemoryEntries();
    private final OffsetIndex index = new OffsetIndex(1000, entries);

    @Test
    void aBatchIsIndexedOnlyWhenItBeginsMoreThanTheIntervalAfterTheLastEntry() throws IOException {
        assertThat(index.maybeAdd(1001, 0, 100)).as("position 0 needs no entry").isFalse();
        assertThat(index.maybeAdd(1003, 100, 100))
                .as("exactly the interval is not more than it")
                .isFalse();
        assertThat(index.maybeAdd(1005, 160, 100))
                .as("160 is more than 100 after the start")
                .isTrue();
        assertThat(index.maybeAdd(1008, 230, 100))
                .as("230 is only 70 after the last entry")
                .isFalse();
        assertThat(index.maybeAdd(1009, 300, 100))
                .as("300 is 140 after the last entry")
                .isTrue();
        assertThat(entries.count())
                .as("an entry is added exactly when the answer is true")
                .isEqualTo(2);
    }

    @Test
    void anEntryIsTheRelativeOffsetAndThenThePosition() throws IOException {
        index.maybeAdd(1005, 160, 100);
        assertThat(entries.hex()).as("5 and 160, in four bytes each").containsExactly("00000005000000a0");
    }

    @Test
    void anEmptyIndexSendsEveryReaderToTheStart() throws IOException {
        assertThat(index.positionFor(1234)).as("positionFor with no entries").isZero();
        assertThat(index.batchStartAtOrBefore(999))
                .as("batchStartAtOrBefore with no entries")
                .isZero();
    }

    @Test
    void aLookupFindsTheLastEntryThatIsNotPastTheTarget() throws IOException {
        index.maybeAdd(1005, 160, 100);
        index.maybeAdd(1009, 300, 100);
        index.maybeAdd(1020, 450, 100);
        assertThat(index.positionFor(1004))
                .as("offset 1004 is before every entry")
                .isZero();
        assertThat(index.positionFor(1005))
                .as("offset 1005 has an entry of its own")
                .isEqualTo(160);
        assertThat(index.positionFor(1019))
                .as("offset 1019 is between two entries")
                .isEqualTo(300);
        assertThat(index.positionFor(Long.MAX_VALUE))
                .as("an offset after every entry")
                .isEqualTo(450);
        assertThat(index.batchStartAtOrBefore(299))
                .as("position 299 is between two entries")
                .isEqualTo(160);
        assertThat(index.batchStartAtOrBefore(300))
                .as("position 300 has an entry of its own")
                .isEqualTo(300);
    }

    @Test
    void anIndexCarriesOnFromTheEntriesThatItIsGiven() throws IOException {
        index.maybeAdd(1005, 160, 100);
        var reopened = new OffsetIndex(1000, entries);
        assertThat(reopened.positionFor(1007))
                .as("an entry from before the restart")
                .isEqualTo(160);
        assertThat(reopened.maybeAdd(1008, 230, 100))
                .as("the interval counts from that entry")
                .isFalse();
    }

    @Test
    void aLookupInALargeIndexReadsFewEntries() throws IOException {
        for (int i = 1; i <= 50_000; i++) {
            index.maybeAdd(1000 + i, i * 40_000, 0);
        }
        entries.takeReads();
        for (int i : List.of(1, 25_001, 49_999)) {
            var reopened = new OffsetIndex(1000, entries);
            assertThat(reopened.positionFor(1000 + i)).isEqualTo(i * 40_000);
            assertThat(entries.takeReads())
                    .as("entries read by positionFor, of 50,000")
                    .isLessThanOrEqualTo(64);
            assertThat(reopened.batchStartAtOrBefore(i * 40_000 + 1)).isEqualTo(i * 40_000);
            assertThat(entries.takeReads())
                    .as("entries read by batchStartAtOrBefore")
                    .isLessThanOrEqualTo(64);
        }
    }

    @Property(tries = 300)
    void everyLookupAgreesWithASortedMap(
            @ForAll @LongRange(max = 1L << 40) long base,
            @ForAll @Size(max = 30) List<@IntRange(min = 1, max = 9) Integer> batchSizes,
            @ForAll @IntRange(max = 12) int interval)
            throws IOException {
        var tested = new OffsetIndex(base, new MemoryEntries());
        var expected = new TreeMap<Long, Integer>(Map.of(Long.MIN_VALUE, 0));
        long lastOffset = base - 1;
        int position = 0;
        for (int size : batchSizes) {
            lastOffset += 1 + size % 3;
            boolean due = position - expected.lastEntry().getValue() > interval;
            assertThat(tested.maybeAdd(lastOffset, position, interval))
                    .as("whether the batch at position %d is indexed", position)
                    .isEqualTo(due);
            if (due) {
                expected.put(lastOffset, position);
            }
            position += size;
        }
        for (long offset = base - 1; offset <= lastOffset + 1; offset++) {
            assertThat(tested.positionFor(offset))
                    .as("positionFor(%d)", offset)
                    .isEqualTo(expected.floorEntry(offset).getValue());
        }
        var positions = new TreeSet<>(expected.values());
        for (int at = 0; at <= position; at++) {
            assertThat(tested.batchStartAtOrBefore(at))
                    .as("batchStartAtOrBefore(%d)", at)
                    .isEqualTo(positions.floor(at));
        }
    }
}
