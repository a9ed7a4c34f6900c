package dev.logwright.storage.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.logwright.storage.record.CorruptBatchException.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Records and batches for this package's tests, both sound and forged. */
final class Samples {
    static final int LIMIT = RecordBatch.DEFAULT_DECOMPRESSION_LIMIT;

    private Samples() {}

    static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    /** Returns records at the offsets 0, 1, 2 and so on, with nulls, empties, headers and times out of order. */
    static List<LogRecord> records(RandomGenerator random, int count, int largestField) {
        var records = new ArrayList<LogRecord>();
        for (int offset = 0; offset < count; offset++) {
            var headers = new ArrayList<RecordHeader>();
            for (int left = random.nextInt(3); left > 0; left--) {
                headers.add(new RecordHeader("clé" + random.nextInt(2), field(random, 10)));
            }
            long timestamp = random.nextLong(1L << 42);
            records.add(new LogRecord(offset, timestamp, field(random, 20), field(random, largestField), headers));
        }
        return records;
    }

    static BatchBuilder builder(Compression codec, List<LogRecord> records) {
        var builder = new BatchBuilder(codec);
        records.forEach(r -> builder.append(r.timestamp(), r.keyBytes(), r.valueBytes(), r.headers()));
        return builder;
    }

    static byte[] encode(LogRecord... records) {
        var writer = new RecordWriter(OptionalLong.of(0));
        List.of(records).forEach(record -> writer.add(record, 0));
        return Buffers.copy(writer.toBatchBytes(Compression.NONE).position(BatchHeader.SIZE));
    }

    static byte[] compress(Compression codec, byte[] plain) throws IOException {
        var compressed = new ByteArrayOutputStream();
        try (OutputStream out = codec.compress(compressed)) {
            out.write(plain);
        }
        return compressed.toByteArray();
    }

    /** Puts any bytes at all behind a header with a right length and checksum. */
    static RecordBatch forge(int attributes, int recordCount, int lastOffsetDelta, byte[] body) {
        ByteBuffer bytes = ByteBuffer.allocate(BatchHeader.SIZE + body.length).put(BatchHeader.SIZE, body);
        var header = new BatchHeader(
                0,
                bytes.remaining(),
                -1,
                0,
                (short) attributes,
                lastOffsetDelta,
                0,
                0,
                -1,
                (short) -1,
                -1,
                recordCount);
        return RecordBatch.assemble(header, bytes);
    }

    static void assertRefused(Kind kind, String cause, ThrowingCallable reading) {
        assertThatExceptionOfType(CorruptBatchException.class)
                .isThrownBy(reading)
                .withMessageContaining(cause)
                .extracting(CorruptBatchException::kind)
                .isEqualTo(kind);
    }

    private static ByteBuffer field(RandomGenerator random, int largest) {
        if (random.nextInt(6) == 0) {
            return null;
        }
        var bytes = new byte[random.nextInt(6) == 0 ? 0 : random.nextInt(largest)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) random.nextInt(-2, 2);
        }
        return ByteBuffer.wrap(bytes);
    }
}
