package dev.logwright.broker.handler;

import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.RecordReader;
import java.util.function.Consumer;

/**
 * Reads the records of one request's batches, which share one allowance of decompressed bytes. A limit for each batch
 * would not do: a small request can hold thousands of batches that each swell to just below it.
 */
final class Unpacker {
    private int allowance;

    Unpacker(int allowance) {
        this.allowance = allowance;
    }

    /**
     * Shows each of a batch's records to {@code visitor}, in order.
     *
     * @throws CorruptBatchException if they are malformed, are not as many as the header says, have offsets that do not
     *     rise within the header's range, or use up the allowance
     */
    void forEachRecord(RecordBatch batch, Consumer<LogRecord> visitor) {
        try (RecordReader reader = batch.reader(allowance)) {
            try {
                reader.forEachRemaining(visitor);
            } finally {
                allowance = (int) Math.max(0, allowance - reader.bytesDecompressed());
            }
        }
    }
}
