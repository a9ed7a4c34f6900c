package dev.logwright.storage;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Says roughly where in a segment an offset is. It is sparse: it knows one batch in every few kilobytes, and the reader
 * walks on from there. An entry is 8 bytes, and both of its numbers rise from one entry to the next.
 *
 * <pre>
 * byte  size
 *    0     4  a batch's last offset, less the segment's base offset
 *    4     4  the position in the segment at which that batch begins
 * </pre>
 *
 * The entries are the index's only state. There may be some already when it is made.
 */
final class OffsetIndex {
    private final long baseOffset;
    private final IndexEntries entries;

    OffsetIndex(long baseOffset, IndexEntries entries) {
        this.baseOffset = baseOffset;
        this.entries = entries;
    }

    /**
     * Hears of a batch that was appended, and adds an entry for it if it begins more than {@code intervalBytes} after
     * the last entry's position (or after position 0, if there is none). Returns whether it did.
     */
    boolean maybeAdd(long lastOffset, int position, int intervalBytes) throws IOException {
        if (position - positionIn(entries.count() - 1) <= intervalBytes) {
            return false;
        }
        entries.add(ByteBuffer.allocate(8)
                .putInt(Math.toIntExact(lastOffset - baseOffset))
                .putInt(position)
                .array());
        return true;
    }

    /**
     * Returns where to begin the walk to {@code offset}: the position in the last entry whose offset is at most that, or
     * 0 if there is none. It reads no more entries than a binary search does.
     */
    int positionFor(long offset) throws IOException {
        return positionIn(lastSlotAtMost(0, offset - baseOffset));
    }

    /** Returns the greatest position in any entry that is at most {@code position}, or 0. It is as quick. */
    int batchStartAtOrBefore(int position) throws IOException {
        return positionIn(lastSlotAtMost(4, position));
    }

    /** Slot -1 stands for the start of the segment, which needs no entry. */
    private int positionIn(int slot) throws IOException {
        return slot < 0 ? 0 : entries.get(slot).getInt(4);
    }

    /** Searches by one of an entry's two numbers, which begins at byte {@code field}. Returns -1 if all are greater. */
    private int lastSlotAtMost(int field, long target) throws IOException {
        int low = -1;
        int high = entries.count() - 1;
        // Most readers are at the tail, and the last entry is in memory.
        if (high >= 0 && entries.get(high).getInt(field) <= target) {
            return high;
        }
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (entries.get(middle).getInt(field) <= target) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
