package dev.logwright.storage.record;

import static dev.logwright.storage.record.CorruptBatchException.Kind.INVALID;
import static dev.logwright.storage.record.CorruptBatchException.Kind.TOO_LARGE;
import static dev.logwright.storage.record.Samples.assertRefused;
import static dev.logwright.storage.record.Samples.compress;
import static dev.logwright.storage.record.Samples.encode;
import static dev.logwright.storage.record.Samples.forge;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** What a compressed batch can make its reader spend. */
class DecompressionTest {
    private static final int MEBIBYTE = 1024 * 1024;
    private static final LogRecord RECORD = LogRecord.of(0, 0, null, new byte[100_000]);

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EXCLUDE)
    void theLimitIsExact(Compression codec) throws IOException {
        byte[] plain = encode(RECORD);
        RecordBatch batch = single(codec, compress(codec, plain));
        batch.forEachRecord(plain.length, record -> assertThat(record).isEqualTo(RECORD));
        assertRefused(TOO_LARGE, "limit of " + (plain.length - 1), () -> walk(batch, plain.length - 1));
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EXCLUDE)
    void aBombIsRefusedBeforeItGoesOff(Compression codec) throws IOException {
        ByteBuffer plain = ByteBuffer.allocate(32 * MEBIBYTE);
        Varints.writeInt(plain, plain.capacity() - 4);
        RecordBatch bomb = single(codec, compress(codec, plain.array()));
        assertThat(allocatedBy(() -> assertRefused(TOO_LARGE, "decompresses to", () -> walk(bomb, MEBIBYTE))))
                .isLessThan(4 * MEBIBYTE);
    }

    @ParameterizedTest
    @EnumSource
    void aRecordsClaimedLengthIsNotAllocated(Compression codec) throws IOException {
        ByteBuffer plain = ByteBuffer.allocate(20);
        Varints.writeInt(plain, 60 * MEBIBYTE);
        RecordBatch liar = single(codec, compress(codec, plain.array()));
        assertThat(allocatedBy(() -> assertRefused(INVALID, "claims 62914560 bytes", liar::records)))
                .isLessThan(4 * MEBIBYTE);
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EXCLUDE)
    void aStreamWithoutItsLastByteIsRefused(Compression codec) throws IOException {
        byte[] whole = compress(codec, encode(RECORD));
        assertRefused(INVALID, codec.label(), single(codec, Arrays.copyOf(whole, whole.length - 1))::records);
    }

    @Test
    void rawSnappyIsReadAndBoundedToo() throws IOException {
        RecordBatch raw = single(Compression.SNAPPY, Snappy.compress(encode(RECORD)));
        assertThat(raw.records()).containsExactly(RECORD);
        assertRefused(TOO_LARGE, "snappy block", () -> walk(raw, 99_999));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "8080801e0000", // a raw block that declares 60 MiB, and holds one byte
                "ffffffff0f0000", // 4 GiB, which is negative as an int
                "82534e4150505900 0000000100000001 7fffffff 00", // a framed block 2 GiB long
                "82534e4150505900 0000000100000001 ffffffff 00",
                "82534e4150505900 0000000100000001 00000006 8080801e0000"
            })
    void snappysDeclaredLengthsAreNotBelieved(String body) {
        RecordBatch liar = single(Compression.SNAPPY, HexFormat.of().parseHex(body.replace(" ", "")));
        assertThat(allocatedBy(() -> assertRefused(INVALID, "snappy", liar::records)))
                .isLessThan(4 * MEBIBYTE);
    }

    @Test
    void zstdsWindowMayBeEightMebibytesOrAsLargeAsTheLimit() throws IOException {
        assertThat(zstdWithWindow(26).records()).containsExactly(RECORD);
        walk(zstdWithWindow(23), MEBIBYTE);
        assertRefused(TOO_LARGE, "window", () -> walk(zstdWithWindow(24), MEBIBYTE));
        assertRefused(TOO_LARGE, "window", () -> walk(zstdWithWindow(30), Integer.MAX_VALUE));
    }

    @Test
    void aSecondLz4FrameIsRefusedBecauseJavaConsumersWouldNotSeeIt() throws IOException {
        byte[] first = compress(Compression.LZ4, encode(RECORD));
        byte[] second = compress(Compression.LZ4, encode(LogRecord.of(1, 0, null, null)));
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        assertRefused(INVALID, "follow the frame", forge(Compression.LZ4.id(), 2, 1, both)::records);
    }

    private static RecordBatch zstdWithWindow(int log) throws IOException {
        byte[] frame = compress(Compression.ZSTD, encode(RECORD));
        frame[5] = (byte) ((log - 10) << 3);
        return single(Compression.ZSTD, frame);
    }

    private static RecordBatch single(Compression codec, byte[] body) {
        return forge(codec.id(), 1, 0, body);
    }

    private static void walk(RecordBatch batch, int limit) {
        batch.forEachRecord(limit, record -> {});
    }

    /** Measures a second run, since the first also loads classes. */
    private static long allocatedBy(Runnable work) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        work.run();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
