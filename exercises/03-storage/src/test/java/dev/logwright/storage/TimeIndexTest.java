package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TimeIndexTest {
    private final MemoryEntries entries = new MemoryEntries();
    private final TimeIndex index = new TimeIndex(1000, entries);

    @Test
    void anEntryIsTheTimestampAndThenTheRelativeOffset() throws IOException {
        index.maybeAdd(0x19b_0000_0001L, 1005);
        assertThat(entries.hex())
                .as("eight bytes of timestamp, and 5 in four")
                .containsExactly("0000019b0000000100000005");
    }

    @Test
    void onlyATimestampGreaterThanTheLastGetsAnEntry() throws IOException {
        index.maybeAdd(50, 1001);
        index.maybeAdd(50, 1002);
        assertThat(entries.count()).as("an equal timestamp adds nothing").isEqualTo(1);
        index.maybeAdd(40, 1003);
        assertThat(entries.count()).as("an earlier timestamp adds nothing").isEqualTo(1);
        new TimeIndex(1000, entries).maybeAdd(45, 1004);
        assertThat(entries.count()).as("nor does it after a restart").isEqualTo(1);
    }

    @Test
    void aNegativeTimestampIsNoTimestampButZeroIsOne() throws IOException {
        index.maybeAdd(-1, 1001);
        assertThat(entries.count()).as("-1 means that the records have no time").isZero();
        index.maybeAdd(0, 1002);
        assertThat(entries.count()).as("0 is the first moment of 1970").isEqualTo(1);
    }

    @Test
    void aSearchBeginsAtTheLastEntryThatIsNotAfterItsTime() throws IOException {
        assertThat(index.searchFrom(70))
                .as("with no entries, begin at the base offset")
                .isEqualTo(1000);
        index.maybeAdd(50, 1004);
        index.maybeAdd(80, 1009);
        assertThat(index.searchFrom(49)).as("time 49 is before every entry").isEqualTo(1000);
        assertThat(index.searchFrom(50)).as("time 50 has an entry of its own").isEqualTo(1004);
        assertThat(index.searchFrom(79))
                .as("time 79 may be anywhere from 1004 to 1009")
                .isEqualTo(1004);
        assertThat(index.searchFrom(Long.MAX_VALUE))
                .as("a time after every entry")
                .isEqualTo(1009);
    }

    @Test
    void aSearchInALargeIndexReadsFewEntries() throws IOException {
        for (int i = 1; i <= 50_000; i++) {
            index.maybeAdd(i * 10L, 1000 + i);
        }
        entries.takeReads();
        for (int i : List.of(1, 25_001, 49_999)) {
            assertThat(new TimeIndex(1000, entries).searchFrom(i * 10L + 5)).isEqualTo(1000 + i);
            assertThat(entries.takeReads()).as("entries read, of 50,000").isLessThanOrEqualTo(64);
        }
    }

    @Property(tries = 300)
    void everySearchAgreesWithASortedMap(
            @ForAll @LongRange(max = 1L << 40) long base,
            @ForAll @LongRange(max = 1L << 42) long firstTime,
            @ForAll @Size(max = 30) List<@IntRange(max = 40) Integer> times)
            throws IOException {
        var tested = new TimeIndex(base, new MemoryEntries());
        var expected = new TreeMap<Long, Long>(Map.of(-1L, base));
        for (int i = 0; i < times.size(); i++) {
            long time = firstTime + times.get(i) + i;
            tested.maybeAdd(time, base + i);
            if (time > expected.lastKey()) {
                expected.put(time, base + i);
            }
        }
        for (long time = firstTime; time <= firstTime + 71; time++) {
            assertThat(tested.searchFrom(time))
                    .as("searchFrom(%d)", time)
                    .isEqualTo(expected.floorEntry(time).getValue());
        }
    }
}
