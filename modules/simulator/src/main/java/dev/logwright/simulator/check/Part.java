package dev.logwright.simulator.check;

import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.TransactionMarker;

/** The part that a record plays in a transaction. */
enum Part {
    NONE,
    DATA,
    COMMIT_MARKER,
    ABORT_MARKER;

    static Part of(BatchHeader batch, LogRecord record) {
        if (batch.isControl()) {
            return TransactionMarker.from(record).orElseThrow().committed() ? COMMIT_MARKER : ABORT_MARKER;
        }
        return batch.isTransactional() ? DATA : NONE;
    }

    boolean isMarker() {
        return this == COMMIT_MARKER || this == ABORT_MARKER;
    }
}
