package dev.logwright.simulator.world;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.Log;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import dev.logwright.wire.message.Fetch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gets batches out of messages and logs. */
public final class Batches {
    private Batches() {}

    /** Returns the whole batches in a chunk, and releases it. */
    public static List<RecordBatch> in(@Nullable Chunk chunk) {
        if (chunk == null) {
            return List.of();
        }
        try {
            return RecordBatch.split(chunk.take());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the records of one fetch that a Kafka client at {@code read_committed} passes on. */
    public static List<LogRecord> committed(List<RecordBatch> batches, List<Fetch.AbortedTransaction> aborted) {
        Deque<Fetch.AbortedTransaction> ahead = new ArrayDeque<>(aborted.stream()
                .sorted(Comparator.comparingLong(Fetch.AbortedTransaction::firstOffset))
                .toList());
        Set<Long> aborting = new TreeSet<>();
        List<LogRecord> records = new ArrayList<>();
        for (RecordBatch batch : batches) {
            while (!ahead.isEmpty() && ahead.element().firstOffset() <= batch.lastOffset()) {
                aborting.add(ahead.remove().producerId());
            }
            long producer = batch.header().producerId();
            if (batch.header().isControl()) {
                batch.records().stream()
                        .flatMap(record -> TransactionMarker.from(record).stream())
                        .filter(marker -> !marker.committed())
                        .forEach(marker -> aborting.remove(producer));
            } else if (!batch.header().isTransactional() || !aborting.contains(producer)) {
                records.addAll(batch.records());
            }
        }
        return records;
    }

    /** Returns every batch of a log that ends at or after {@code offset}. */
    public static List<RecordBatch> from(Log log, long offset) {
        List<RecordBatch> all = new ArrayList<>();
        for (long next = offset; next < log.endOffset(); ) {
            List<RecordBatch> more = in(log.read(next, log.endOffset(), Integer.MAX_VALUE, true));
            if (more.isEmpty()) {
                break;
            }
            all.addAll(more);
            next = Math.max(next + 1, more.get(more.size() - 1).nextOffset());
        }
        return all;
    }
}
