package dev.logwright.pubsub;

import java.util.List;

/**
 * An append-only sequence of messages, numbered 0, 1, 2, ... A message keeps its offset for life, and no offset is ever
 * given out twice.
 *
 * <pre>
 *   offset    0   1   2   3   4   5
 *             .   .   C   D   E
 *                     ^           ^
 *                   start        end
 * </pre>
 */
public final class MemoryLog {
    // Add your own private fields and helper methods here.

    /** Adds a message at the end, and returns its offset. */
    public long append(Message message) {
        throw new UnsupportedOperationException("not written yet: MemoryLog.append");
    }

    /** Returns the offset of the oldest message that is still kept, or the end offset if there is none. */
    public long startOffset() {
        throw new UnsupportedOperationException("not written yet: MemoryLog.startOffset");
    }

    /** Returns the offset that the next message will get. */
    public long endOffset() {
        throw new UnsupportedOperationException("not written yet: MemoryLog.endOffset");
    }

    /**
     * Returns the entries from {@code offset} on, in order, stopping after {@code maxMessages} or at the end. Reading
     * does not change the log, and later changes to the log do not change the returned list.
     *
     * @param maxMessages from 1 to {@link Integer#MAX_VALUE}
     * @throws OffsetOutOfRangeException if {@code offset} is below the start offset or above the end offset
     */
    public List<LogEntry> read(long offset, int maxMessages) {
        if (maxMessages < 1) {
            throw new IllegalArgumentException("maxMessages must be at least 1, not " + maxMessages);
        }
        throw new UnsupportedOperationException("not written yet: MemoryLog.read");
    }

    /**
     * Forgets every message below {@code offset}, which becomes the start offset. An offset at or below the start offset
     * changes nothing.
     *
     * @throws OffsetOutOfRangeException if {@code offset} is above the end offset; nothing is deleted
     */
    public void deleteBefore(long offset) {
        throw new UnsupportedOperationException("not written yet: MemoryLog.deleteBefore");
    }
}
