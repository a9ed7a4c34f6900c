package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;

/** What the rest of the broker still needs from a log, and so compaction must leave. */
public interface CleanerPolicy {
    /** Allows compaction of the segments that end at or before {@code offset}. */
    static CleanerPolicy upTo(long offset) {
        return () -> offset;
    }

    /** Returns the first offset that compaction must neither remove nor count as replacing an earlier record. */
    long limit();

    /**
     * Returns the offset from which tombstones and transaction markers must stay, however old they are, because some
     * other replica has not yet compacted that far.
     */
    default long tombstoneLimit() {
        return Long.MAX_VALUE;
    }

    /**
     * Tells whether a batch must stay, as a bare header, even when none of its records does. This is asked away from the
     * loop, so answer from data that does not change.
     */
    default boolean mustKeep(BatchHeader batch) {
        return false;
    }

    /** Tells whether a batch's transaction was aborted, so that its records replace nothing and go. Asked as above. */
    default boolean isAborted(BatchHeader batch) {
        return false;
    }
}
