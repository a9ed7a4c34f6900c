package dev.logwright.storage;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Says from which offset to search a segment for a time. Producers' clocks disagree, so timestamps do not rise along
 * the log. Their running maximum does, and that is what is indexed. An entry is 12 bytes, and promises that no batch
 * before the one it names has a timestamp as great.
 *
 * <pre>
 * byte  size
 *    0     8  the greatest timestamp so far
 *    8     4  the last offset of the first batch to have it, less the segment's base offset
 * </pre>
 *
 * The entries are the index's only state. There may be some already when it is made.
 */
final class TimeIndex {
    private final long baseOffset;
    private final IndexEntries entries;

    TimeIndex(long baseOffset, IndexEntries entries) {
        this.baseOffset = baseOffset;
        this.entries = entries;
    }

    /** Adds an entry, unless the timestamp is negative (which means "none") or no greater than the last entry's. */
    void maybeAdd(long timestamp, long offset) throws IOException {
        long greatest =
                entries.count() == 0 ? -1 : entries.get(entries.count() - 1).getLong(0);
        if (timestamp > greatest) {
            entries.add(ByteBuffer.allocate(12)
                    .putLong(timestamp)
                    .putInt(Math.toIntExact(offset - baseOffset))
                    .array());
        }
    }

    /**
     * Returns where to begin the search for the first record at or after {@code timestamp}: the offset in the last entry
     * whose timestamp is at most that, or the base offset if there is none. It reads no more entries than a binary
     * search does.
     */
    long searchFrom(long timestamp) throws IOException {
        long found = baseOffset;
        int low = 0;
        int high = entries.count() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            ByteBuffer entry = entries.get(middle);
            if (entry.getLong(0) <= timestamp) {
                found = baseOffset + entry.getInt(8);
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return found;
    }
}
