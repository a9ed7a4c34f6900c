package dev.logwright.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CompactionRuleTest {
    private static final long NOW = 1_000;
    private static final OptionalLong NONE = OptionalLong.empty();

    /** What reading up to offset 20 found: the last record with the key "a" is at offset 15. */
    private static final LatestOffsets LATEST = new Found(Map.of("a", 15L), 20);

    private record Found(Map<String, Long> offsets, long end) implements LatestOffsets {
        @Override
        public long of(ByteBuffer key) {
            return offsets.getOrDefault(UTF_8.decode(key.duplicate()).toString(), -1L);
        }
    }

    @Test
    void aRecordGoesOnlyIfALaterOneHasItsKey() {
        assertThat(CompactionRule.keeps(record(14, "a", "v"), LATEST, NONE, NOW))
                .as("offset 15 replaces it")
                .isFalse();
        assertThat(CompactionRule.keeps(record(15, "a", "v"), LATEST, NONE, NOW))
                .as("it is the latest")
                .isTrue();
        assertThat(CompactionRule.keeps(record(3, "b", "v"), LATEST, NONE, NOW))
                .as("nothing new has its key")
                .isTrue();
        assertThat(CompactionRule.keeps(record(21, "a", "v"), LATEST, NONE, NOW))
                .as("it is newer than all that was read")
                .isTrue();
    }

    @Test
    void aRecordWithNoKeyStays() {
        assertThat(CompactionRule.keeps(record(3, null, "v"), LATEST, NONE, NOW))
                .as("nothing can replace it")
                .isTrue();
        assertThat(CompactionRule.keeps(record(3, null, null), LATEST, OptionalLong.of(0), NOW))
                .as("with no key it is no tombstone")
                .isTrue();
    }

    @Test
    void aTombstoneStaysUntilItsHorizon() {
        LogRecord tombstone = record(15, "a", null);
        assertThat(CompactionRule.keeps(tombstone, LATEST, NONE, NOW))
                .as("it has no horizon yet")
                .isTrue();
        assertThat(CompactionRule.keeps(tombstone, LATEST, OptionalLong.of(NOW + 1), NOW))
                .as("its horizon is ahead")
                .isTrue();
        assertThat(CompactionRule.keeps(tombstone, LATEST, OptionalLong.of(NOW), NOW))
                .as("its horizon has come")
                .isFalse();
    }

    @Test
    void aTombstoneCanBeReplacedLikeAnyRecord() {
        assertThat(CompactionRule.keeps(record(14, "a", null), LATEST, OptionalLong.of(NOW + 1), NOW))
                .as("the key has been written again since")
                .isFalse();
    }

    @Test
    void aHorizonRemovesNothingButTombstones() {
        assertThat(CompactionRule.keeps(record(15, "a", ""), LATEST, OptionalLong.of(0), NOW))
                .as("an empty value is a value")
                .isTrue();
    }

    @Test
    void aHorizonIsSetOnceAndCountsFromNow() {
        assertThat(CompactionRule.horizon(batch(18, NONE), true, LATEST, NOW, 500))
                .as("the first horizon")
                .hasValue(1_500);
        assertThat(CompactionRule.horizon(batch(18, OptionalLong.of(1_200)), true, LATEST, NOW, 500))
                .as("a horizon that moved on every pass would never come")
                .hasValue(1_200);
        assertThat(CompactionRule.horizon(batch(18, NONE), true, LATEST, NOW, Long.MAX_VALUE))
                .as("a time plus deleteRetentionMs can exceed a long")
                .hasValue(Long.MAX_VALUE);
    }

    @Test
    void aBatchThatWasNotWhollyReadGetsNoHorizon() {
        assertThat(CompactionRule.horizon(batch(19, NONE), true, LATEST, NOW, 500))
                .as("it has offsets 19 and 20, and reading stopped before 20")
                .isEmpty();
        assertThat(CompactionRule.horizon(batch(19, OptionalLong.of(1_200)), true, LATEST, NOW, 500))
                .as("but one that it has already stays")
                .hasValue(1_200);
    }

    @Test
    void aBatchThatKeepsNoTombstoneHasNoHorizon() {
        assertThat(CompactionRule.horizon(batch(5, NONE), false, LATEST, NOW, 500))
                .as("it gets none")
                .isEmpty();
        assertThat(CompactionRule.horizon(batch(5, OptionalLong.of(900)), false, LATEST, NOW, 500))
                .as("it loses the one it had, or the cleaner would keep coming back")
                .isEmpty();
    }

    @Property(tries = 300)
    void aConsumerBuildsTheSameTableFromWhatIsLeft(
            @ForAll @Size(max = 15) List<@IntRange(max = 11) Integer> choices,
            @ForAll @IntRange(max = 15) int readUpTo) {
        var log = new ArrayList<LogRecord>();
        var found = new TreeMap<String, Long>();
        for (int choice : choices) {
            String key = "k" + choice % 4;
            if (log.size() < readUpTo) {
                found.put(key, (long) log.size());
            }
            log.add(record(log.size(), key, choice >= 8 ? null : "v" + log.size()));
        }
        var latest = new Found(found, readUpTo);

        List<LogRecord> left = log.stream()
                .filter(record -> CompactionRule.keeps(
                        record, latest, record.offset() < readUpTo ? OptionalLong.of(0) : NONE, NOW))
                .toList();

        assertThat(tableOf(left)).as("each key's final value").isEqualTo(tableOf(log));
        assertThat(left.stream().filter(record -> record.offset() < readUpTo).map(LogRecord::key))
                .as("the keys in the part that was read")
                .doesNotHaveDuplicates();
    }

    private static Map<String, String> tableOf(List<LogRecord> records) {
        var table = new TreeMap<String, String>();
        for (LogRecord record : records) {
            table.compute(
                    new String(record.keyBytes(), UTF_8),
                    (key, old) -> record.isTombstone() ? null : new String(record.valueBytes(), UTF_8));
        }
        return table;
    }

    private static LogRecord record(long offset, String key, String value) {
        return LogRecord.of(
                offset, 0, key == null ? null : key.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8));
    }

    /** The header of a batch of two tombstones, written at time 7. */
    private static BatchHeader batch(long baseOffset, OptionalLong horizon) {
        RecordBatch batch = new BatchBuilder(Compression.NONE)
                .append(7, new byte[] {1}, null)
                .append(7, new byte[] {2}, null)
                .build();
        batch.stampBaseOffset(baseOffset);
        return batch.retain(1_000, record -> true, horizon).header();
    }
}
