package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * The end of one producer's transaction in one partition. It is the only record of a control batch, and takes up an
 * offset like any other.
 *
 * <pre>
 * key    version (2 bytes), type (2 bytes: 0 abort, 1 commit)
 * value  version (2 bytes), coordinator epoch (4 bytes)
 * </pre>
 */
public record TransactionMarker(boolean committed, int coordinatorEpoch) {
    private static final short VERSION = 0;
    private static final short ABORT = 0;
    private static final short COMMIT = 1;
    private static final int KEY_SIZE = 4;
    private static final int VALUE_SIZE = 6;

    /**
     * Reads a record of a control batch. The result is empty for other types of control record, which readers skip.
     *
     * @throws CorruptBatchException if the key or value is too short
     */
    public static Optional<TransactionMarker> from(LogRecord record) {
        ByteBuffer key = record.key();
        if (key == null || key.remaining() < KEY_SIZE) {
            throw CorruptBatchException.invalid("a control record needs a key of " + KEY_SIZE + " bytes");
        }
        short type = key.getShort(Short.BYTES);
        if (type != ABORT && type != COMMIT) {
            return Optional.empty();
        }
        ByteBuffer value = record.value();
        if (value == null || value.remaining() < VALUE_SIZE) {
            throw CorruptBatchException.invalid("a transaction marker needs a value of " + VALUE_SIZE + " bytes");
        }
        return Optional.of(new TransactionMarker(type == COMMIT, value.getInt(Short.BYTES)));
    }

    /** Returns the control batch that ends this producer's transaction. */
    public RecordBatch toBatch(long producerId, short producerEpoch, long timestamp) {
        var key = new byte[KEY_SIZE];
        var value = new byte[VALUE_SIZE];
        ByteBuffer.wrap(key).putShort(VERSION).putShort(committed ? COMMIT : ABORT);
        ByteBuffer.wrap(value).putShort(VERSION).putInt(coordinatorEpoch);
        return new BatchBuilder(Compression.NONE)
                .producer(producerId, producerEpoch, -1)
                .transactional()
                .control()
                .append(timestamp, key, value)
                .build();
    }
}
