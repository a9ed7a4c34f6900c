package dev.logwright.clients.internal.consumer;

/** The values of {@code auto.offset.reset}: where a consumer goes when it has no valid position. */
public enum OffsetReset {
    /** To the first record that the log still has. */
    EARLIEST,
    /** To the end of the log, skipping all that is in it now. */
    LATEST,
    /** Nowhere: the application is told, and must seek. */
    NONE
}
