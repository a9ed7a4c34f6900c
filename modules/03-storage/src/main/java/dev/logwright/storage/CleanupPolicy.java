package dev.logwright.storage;

/** How a log gets rid of old records: the values of {@code cleanup.policy}. */
public enum CleanupPolicy {
    /** Drops the oldest segments, by age or by the log's size. */
    DELETE,
    /** Drops each record that a later one with the same key has replaced. */
    COMPACT,
    COMPACT_AND_DELETE;

    public boolean deletes() {
        return this != COMPACT;
    }

    public boolean compacts() {
        return this != DELETE;
    }
}
