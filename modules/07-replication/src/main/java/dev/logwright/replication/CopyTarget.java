package dev.logwright.replication;

import dev.logwright.storage.record.RecordBatch;

/** A follower's log, while it copies. Whatever it is given must begin exactly at its end. */
interface CopyTarget {
    long endOffset();

    /** Appends a batch as it is. */
    void append(RecordBatch batch);

    /** Moves the end forward to {@code offset}, over offsets that have no records any more. */
    void skipTo(long offset, RecordBatch following);
}
