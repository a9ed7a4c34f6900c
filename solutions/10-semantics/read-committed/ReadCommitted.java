package dev.logwright.clients.internal.consumer;

import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.message.Fetch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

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
        var ahead = new ArrayDeque<>(aborted.stream()
                .sorted(Comparator.comparingLong(Fetch.AbortedTransaction::firstOffset))
                .toList());
        var aborting = new TreeSet<Long>();
        var visible = new ArrayList<RecordBatch>();
        for (RecordBatch batch : batches) {
            while (!ahead.isEmpty() && ahead.getFirst().firstOffset() <= batch.lastOffset()) {
                aborting.add(ahead.removeFirst().producerId());
            }
            BatchHeader header = batch.header();
            if (header.isControl()) {
                aborting.remove(header.producerId());
            } else if (!header.isTransactional() || !aborting.contains(header.producerId())) {
                visible.add(batch);
            }
        }
        return visible;
    }
}
