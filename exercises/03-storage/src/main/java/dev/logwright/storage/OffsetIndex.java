package dev.logwright.storage;

import java.io.IOException;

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
        throw new UnsupportedOperationException("not written yet: OffsetIndex.maybeAdd");
    }

    /**
     * Returns where to begin the walk to {@code offset}: the position in the last entry whose offset is at most that, or
     * 0 if there is none. It reads no more entries than a binary search does.
     */
    int positionFor(long offset) throws IOException {
        throw new UnsupportedOperationException("not written yet: OffsetIndex.positionFor");
    }

    /** Returns the greatest position in any entry that is at most {@code position}, or 0. It is as quick. */
    int batchStartAtOrBefore(int position) throws IOException {
        throw new UnsupportedOperationException("not written yet: OffsetIndex.batchStartAtOrBefore");
    }

    // Add your own private fields and helper methods here.
}
