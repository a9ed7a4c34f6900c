package dev.logwright.clients.internal.consumer;

import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A position in a partition, and the batches fetched from there on. They are opened one at a time.
 *
 * <p>Offsets are not consecutive. A fetch returns whole batches, so the first may begin before the position. Compaction
 * removes records, even a batch's last or all of them, and control batches use offsets that no application sees. So
 * after a batch the position is the one that its header names, not its last record's plus one: otherwise the same batch
 * would be fetched for ever.
 */
final class FetchedRecords {
    private final Deque<RecordBatch> unopened = new ArrayDeque<>();
    private final Deque<LogRecord> records = new ArrayDeque<>();
    private long position;
    private long afterOpenBatch;

    FetchedRecords(long position) {
        this.position = position;
    }

    long position() {
        return position;
    }

    /** Whether all that was fetched has been used, so that the next fetch starts at the position. */
    boolean isEmpty() {
        return records.isEmpty() && unopened.isEmpty();
    }

    /** Takes a response's bytes, less any fragment at the end. Throws {@link CorruptBatchException} at a bad header. */
    void add(ByteBuffer bytes) {
        unopened.addAll(RecordBatch.split(bytes));
    }

    /**
     * Returns the next record, if one has been fetched, and moves over whatever lies before it.
     *
     * @throws CorruptBatchException if its batch is damaged. That and all after it are dropped, to be fetched again
     */
    @Nullable
    LogRecord peek() {
        while (records.isEmpty() && !unopened.isEmpty()) {
            try {
                open(unopened.removeFirst());
            } catch (CorruptBatchException e) {
                unopened.clear();
                throw e;
            }
        }
        return records.peekFirst();
    }

    /** Moves past the record that {@link #peek} returned. */
    void advance() {
        LogRecord record = records.removeFirst();
        position = records.isEmpty() ? afterOpenBatch : record.offset() + 1;
    }

    private void open(RecordBatch batch) {
        batch.verifyChecksum();
        if (!batch.header().isControl()) {
            batch.records().stream()
                    .filter(record -> record.offset() >= position)
                    .forEach(records::addLast);
        }
        afterOpenBatch = Math.max(position, batch.nextOffset());
        if (records.isEmpty()) {
            position = afterOpenBatch;
        }
    }
}
