package dev.logwright.pubsub;

import java.util.List;

/**
 * One reader's place in a log. The log knows nothing of its subscribers, so none of them can slow down another or take
 * a message from it.
 */
public final class Subscriber {
    private final MemoryLog log;

    // Add your own private fields and helper methods here.

    /** Creates a subscriber whose position is the log's start offset. */
    public Subscriber(MemoryLog log) {
        this.log = log;
        // Set up your own fields here.
    }

    /** Returns the offset of the next message to read. */
    public long position() {
        throw new UnsupportedOperationException("not written yet: Subscriber.position");
    }

    /**
     * Returns the next entries, at most {@code maxMessages} (1 or more) of them, and moves past them.
     *
     * @throws OffsetOutOfRangeException if the message at the position has been deleted; the position stays where it is
     */
    public List<LogEntry> poll(int maxMessages) {
        throw new UnsupportedOperationException("not written yet: Subscriber.poll");
    }

    /**
     * Moves the position, backwards to replay or forwards to skip.
     *
     * @throws OffsetOutOfRangeException if {@code offset} is below the log's start offset or above its end offset; the
     *     position stays where it is
     */
    public void seek(long offset) {
        throw new UnsupportedOperationException("not written yet: Subscriber.seek");
    }

    /** Returns how many offsets lie between the position and the end of the log, deleted or not. */
    public long lag() {
        throw new UnsupportedOperationException("not written yet: Subscriber.lag");
    }
}
