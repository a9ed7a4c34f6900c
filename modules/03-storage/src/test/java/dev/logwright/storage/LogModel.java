package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.storage.record.LogRecord;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a log should hold: a sorted map, and the few numbers that say how much of it may be missing. */
final class LogModel {
    private record Entry(String text, long timestamp) {
        String key() {
            return text.substring(0, text.indexOf('='));
        }

        boolean isTombstone() {
            return text.endsWith("=");
        }
    }

    private final NavigableMap<Long, Entry> records = new TreeMap<>();
    private final Set<Long> compactable = new TreeSet<>();
    private long start;
    private long furthestAllowedStart;
    private long end;
    private long durableEnd;

    long end() {
        return end;
    }

    long durableEnd() {
        return durableEnd;
    }

    void append(long timestamp, String... texts) {
        for (String text : texts) {
            records.put(end++, new Entry(text, timestamp));
        }
    }

    void durableUpTo(long offset) {
        durableEnd = Math.max(durableEnd, offset);
    }

    void mayStartAt(long offset) {
        furthestAllowedStart = Math.max(furthestAllowedStart, offset);
    }

    void mayCompactUpTo(long limit) {
        var seen = new TreeSet<String>();
        records.headMap(limit, false).descendingMap().forEach((offset, entry) -> {
            if (!seen.add(entry.key()) || entry.isTombstone()) {
                compactable.add(offset);
            }
        });
    }

    void endAt(long offset) {
        records.tailMap(offset).clear();
        compactable.removeIf(removable -> removable >= offset);
        end = offset;
        durableEnd = Math.min(durableEnd, offset);
    }

    void check(Log log, List<LogRecord> found) {
        assertThat(log.endOffset()).as("the end offset").isEqualTo(end);
        assertThat(log.startOffset())
                .as("the start never falls, and moves only as far as it was allowed to")
                .isBetween(start, Math.min(end, furthestAllowedStart));
        start = log.startOffset();
        records.headMap(start).clear();

        var present = new TreeMap<Long, Entry>();
        found.forEach(record -> present.put(record.offset(), new Entry(Machine.text(record), record.timestamp())));
        assertThat(found.stream().map(LogRecord::offset))
                .as("offsets rise")
                .containsExactlyElementsOf(present.keySet());
        assertThat(records.entrySet().containsAll(present.entrySet()))
                .as("only what was written is read, and nothing comes back: %s of %s", present, records)
                .isTrue();
        records.forEach((offset, entry) -> {
            if (!present.containsKey(offset)) {
                assertThat(compactable)
                        .as("the missing record %s may be compacted", entry)
                        .contains(offset);
                assertThat(present.headMap(offset).values())
                        .as("no value outlives a later record of its key, such as %s", entry)
                        .noneMatch(older -> older.key().equals(entry.key()));
            }
        });
        records.keySet().retainAll(present.keySet());
    }
}
