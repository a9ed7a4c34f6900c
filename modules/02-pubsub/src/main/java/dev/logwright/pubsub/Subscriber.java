package dev.logwright.pubsub;

import java.util.List;

/**
 * One reader's place in a log. The log knows nothing of its subscribers, so none of them can slow down another or take
 * a message from it.
 */
public final class Subscriber {
    private final MemoryLog log;

    // exercise-begin
    private long position;
    // exercise-end

    /** Creates a subscriber whose position is the log's start offset. */
    public Subscriber(MemoryLog log) {
        this.log = log;
        // exercise-begin
        this.position = log.startOffset();
        // exercise-end
    }

    /** Returns the offset of the next message to read. */
    public long position() {
        // exercise-begin
        return position;
        // exercise-end
    }

    /**
     * Returns the next entries, at most {@code maxMessages} (1 or more) of them, and moves past them.
     *
     * @throws OffsetOutOfRangeException if the message at the position has been deleted; the position stays where it is
     */
    public List<LogEntry> poll(int maxMessages) {
        // exercise-begin
        List<LogEntry> entries = log.read(position, maxMessages);
        position += entries.size();
        return entries;
        // exercise-end
    }

    /**
     * Moves the position, backwards to replay or forwards to skip.
     *
     * @throws OffsetOutOfRangeException if {@code offset} is below the log's start offset or above its end offset; the
     *     position stays where it is
     */
    public void seek(long offset) {
        // exercise-begin
        if (offset < log.startOffset() || offset > log.endOffset()) {
            throw new OffsetOutOfRangeException(offset, log.startOffset(), log.endOffset());
        }
        position = offset;
        // exercise-end
    }

    /** Returns how many offsets lie between the position and the end of the log, deleted or not. */
    public long lag() {
        // exercise-begin
        return log.endOffset() - position;
        // exercise-end
    }
}
