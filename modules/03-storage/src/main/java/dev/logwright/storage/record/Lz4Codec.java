package dev.logwright.storage.record;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;

/**
 * One LZ4 frame of independent blocks, which is all that Kafka's Java consumer can read. The format itself bounds the
 * reader's memory: no block is larger than 4 MiB.
 */
final class Lz4Codec {
    private Lz4Codec() {}

    static OutputStream compress(OutputStream target) throws IOException {
        return new LZ4FrameOutputStream(target, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB);
    }

    static InputStream decompress(ByteBuffer compressed) throws IOException {
        InputStream source = Buffers.stream(compressed);
        return new FilterInputStream(new LZ4FrameInputStream(source, /* readSingleFrame= */ true)) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = super.read(target, offset, length);
                if (count < 0 && source.available() > 0) {
                    throw new IOException("more bytes follow the frame");
                }
                return count;
            }
        };
    }
}
