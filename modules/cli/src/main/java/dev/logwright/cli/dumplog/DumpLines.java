package dev.logwright.cli.dumplog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.Escaping;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.TransactionMarker;
import java.nio.ByteBuffer;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One line for a batch or a record, with Kafka's labels in Kafka's order, so that its tutorials and scripts apply. */
final class DumpLines {
    private DumpLines() {}

    static String batch(BatchHeader header, long position, boolean intact) {
        return "baseOffset: " + header.baseOffset()
                + " lastOffset: " + header.lastOffset()
                + " count: " + header.recordCount()
                + " baseSequence: " + header.baseSequence()
                + " lastSequence: " + header.lastSequence()
                + " producerId: " + header.producerId()
                + " producerEpoch: " + header.producerEpoch()
                + " partitionLeaderEpoch: " + header.leaderEpoch()
                + " isTransactional: " + header.isTransactional()
                + " isControl: " + header.isControl()
                + " deleteHorizonMs: " + header.deleteHorizon()
                + " position: " + position
                + " " + header.timestampType().label() + ": " + header.maxTimestamp()
                + " size: " + header.sizeInBytes()
                + " magic: 2"
                + " compresscodec: " + codec(header)
                + " crc: " + Integer.toUnsignedString(header.checksum())
                + " isvalid: " + intact;
    }

    static String record(BatchHeader batch, LogRecord record, boolean withData) {
        var headerKeys = new StringJoiner(",", "[", "]");
        record.headers().forEach(header -> headerKeys.add(Escaping.of(UTF_8.encode(header.key()))));
        String line = "| offset: " + record.offset()
                + " " + batch.timestampType().label() + ": " + record.timestamp()
                + " keySize: " + sizeOf(record.key())
                + " valueSize: " + sizeOf(record.value())
                + " sequence: " + batch.sequenceAt(record.offset())
                + " headerKeys: " + headerKeys;
        if (batch.isControl()) {
            return line + control(record);
        }
        return withData ? line + data(" key: ", record.key()) + data(" payload: ", record.value()) : line;
    }

    /** A damaged header still gets its line. */
    static String codec(BatchHeader header) {
        try {
            return header.compression().label();
        } catch (CorruptBatchException e) {
            return "unknown";
        }
    }

    private static String control(LogRecord record) {
        return TransactionMarker.from(record)
                .map(marker -> " endTxnMarker: " + (marker.committed() ? "COMMIT" : "ABORT") + " coordinatorEpoch: "
                        + marker.coordinatorEpoch())
                .orElseGet(() -> data(" controlKey: ", record.key()));
    }

    private static int sizeOf(@Nullable ByteBuffer bytes) {
        return bytes == null ? -1 : bytes.remaining();
    }

    private static String data(String label, @Nullable ByteBuffer bytes) {
        return bytes == null ? "" : label + Escaping.of(bytes);
    }
}
