package dev.logwright.clients.internal.consumer;

import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.message.Fetch;
import java.util.List;

/** Decides which batches of one fetch a consumer at {@code read_committed} may hand to its application. */
final class ReadCommitted {
    private ReadCommitted() {}

    /**
     * Returns the batches, in order, without control batches and without those of aborted transactions.
     *
     * @param batches in the order of the log, and all below the last stable offset
     * @param aborted in any order. Each holds its producer's transactional batches from its first offset, which may be
     *     before the first batch, to that producer's next control batch, which may be after the last
     */
    static List<RecordBatch> filter(List<RecordBatch> batches, List<Fetch.AbortedTransaction> aborted) {
        throw new UnsupportedOperationException("not written yet: ReadCommitted.filter");
    }
}
