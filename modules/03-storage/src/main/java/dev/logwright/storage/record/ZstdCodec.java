package dev.logwright.storage.record;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Zstandard. A frame states how much history (its "window") the reader must keep, and the library sets that much aside
 * outside the heap, so the window is bounded as well as the output.
 */
final class ZstdCodec {
    /** 8 MiB, which a streaming producer asks for at levels up to 19, however small its batch. */
    private static final int ALWAYS_ALLOWED_WINDOW_LOG = 23;

    /** 128 MiB, which the highest level asks for. */
    private static final int LARGEST_WINDOW_LOG = 27;

    private ZstdCodec() {}

    static OutputStream compress(OutputStream target) throws IOException {
        return new ZstdOutputStreamNoFinalizer(target, RecyclingBufferPool.INSTANCE);
    }

    static InputStream decompress(ByteBuffer compressed, int limit) throws IOException {
        int limitLog = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(limit);
        int windowLog = Math.max(ALWAYS_ALLOWED_WINDOW_LOG, Math.min(limitLog, LARGEST_WINDOW_LOG));
        var frames = new ZstdInputStreamNoFinalizer(Buffers.stream(compressed), RecyclingBufferPool.INSTANCE);
        return new FilterInputStream(frames.setLongMax(windowLog)) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                try {
                    return super.read(target, offset, length);
                } catch (ZstdIOException e) {
                    if (e.getErrorCode() == Zstd.errFrameParameterWindowTooLarge()) {
                        throw CorruptBatchException.tooLarge("a zstd frame asks for a window of", 1 << windowLog);
                    }
                    throw e;
                }
            }
        };
    }
}
