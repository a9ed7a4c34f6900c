package dev.logwright.storage.record;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * How a batch's records are compressed. They are compressed together, since neighbours resemble each other far more
 * than any one record repeats itself. The header stays plain.
 *
 * <p>Each library is reached through a class of its own, so its native code loads only when a batch needs it.
 */
public enum Compression {
    NONE(0),
    GZIP(1),
    SNAPPY(2),
    LZ4(3),
    ZSTD(4);

    private static final Compression[] ALL = values();
    private static final int GZIP_BUFFER = 8 * 1024;

    private final int id;

    Compression(int id) {
        this.id = id;
    }

    /** Returns the codec with this {@link #label}, if there is one. */
    public static Optional<Compression> withLabel(String label) {
        return Arrays.stream(ALL).filter(codec -> codec.label().equals(label)).findFirst();
    }

    static Compression withId(int id) {
        for (Compression codec : ALL) {
            if (codec.id == id) {
                return codec;
            }
        }
        throw CorruptBatchException.invalid("a batch names the unknown compression codec " + id);
    }

    /** Returns the name used by the setting {@code compression.type}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    int id() {
        return id;
    }

    /** Returns a stream that compresses into {@code target}, and finishes when closed. */
    OutputStream compress(OutputStream target) throws IOException {
        return switch (this) {
            case NONE -> target;
            case GZIP -> new GZIPOutputStream(target, GZIP_BUFFER);
            case SNAPPY -> SnappyCodec.compress(target);
            case LZ4 -> Lz4Codec.compress(target);
            case ZSTD -> ZstdCodec.compress(target);
        };
    }

    /** Returns the decompressed bytes. The caller counts them; {@code limit} bounds what the codec itself sets aside. */
    InputStream decompress(ByteBuffer compressed, int limit) throws IOException {
        return switch (this) {
            case NONE -> Buffers.stream(compressed);
            case GZIP -> new GZIPInputStream(Buffers.stream(compressed), GZIP_BUFFER);
            case SNAPPY -> SnappyCodec.decompress(compressed, limit);
            case LZ4 -> Lz4Codec.decompress(compressed);
            case ZSTD -> ZstdCodec.decompress(compressed, limit);
        };
    }
}
