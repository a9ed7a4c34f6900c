package dev.logwright.broker.partition;

import dev.logwright.storage.record.RecordBatch;
import java.util.concurrent.CompletableFuture;

/** Something known about a partition that can always be worked out again from its log, and must agree with it. */
public interface DerivedState {
    /** Starts again from the log, which has just been opened and recovered. */
    CompletableFuture<Void> rebuild();

    /** Takes in a batch that has just been appended. */
    void appended(RecordBatch batch);
}
