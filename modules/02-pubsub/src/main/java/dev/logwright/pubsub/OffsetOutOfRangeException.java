package dev.logwright.pubsub;

/** An offset lies before the start of a log, where messages have been deleted, or beyond its end. */
public final class OffsetOutOfRangeException extends RuntimeException {
    /** Reports that {@code offset} is not between the log's start and end offsets, both included. */
    public OffsetOutOfRangeException(long offset, long startOffset, long endOffset) {
        super("offset " + offset + " is out of range: the log starts at " + startOffset + " and ends at " + endOffset);
    }
}
