package dev.logwright.storage.record;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyOutputStream;

/**
 * Snappy, in both of the shapes that clients send. librdkafka sends one raw block. Java clients send the framing of the
 * xerial library:
 *
 * <pre>
 * 82 'S' 'N' 'A' 'P' 'P' 'Y' 00, two 4-byte version numbers, and then blocks, each after its 4-byte length
 * </pre>
 *
 * That library's own reader allocates whatever a block claims to need, so the framing is read here.
 */
final class SnappyCodec {
    private static final long FRAMING_MAGIC = 0x82_53_4e_41_50_50_59_00L;
    private static final int FRAMING_HEADER_SIZE = 16;

    private SnappyCodec() {}

    static OutputStream compress(OutputStream target) {
        return new SnappyOutputStream(target);
    }

    static InputStream decompress(ByteBuffer compressed, int limit) throws IOException {
        ByteBuffer in = Buffers.withArray(compressed);
        if (in.remaining() >= FRAMING_HEADER_SIZE && in.getLong(0) == FRAMING_MAGIC) {
            return new FramedBlocks(in.position(FRAMING_HEADER_SIZE), limit);
        }
        return Buffers.stream(readBlock(in, in.remaining(), limit));
    }

    private static ByteBuffer readBlock(ByteBuffer in, int length, int limit) throws IOException {
        int start = in.arrayOffset() + in.position();
        // A dry run, which proves that the block really yields the size it declares.
        if (length <= 0 || length > in.remaining() || !Snappy.isValidCompressedBuffer(in.array(), start, length)) {
            throw new IOException("a block is malformed");
        }
        int size = Snappy.uncompressedLength(in.array(), start, length);
        if (size < 0 || size > limit) {
            throw CorruptBatchException.tooLarge("a snappy block decompresses to", limit);
        }
        var block = new byte[size];
        Snappy.uncompress(in.array(), start, length, block, 0);
        in.position(in.position() + length);
        return ByteBuffer.wrap(block);
    }

    private static final class FramedBlocks extends InputStream {
        private final ByteBuffer in;
        private final int limit;
        private ByteBuffer block = ByteBuffer.allocate(0);

        FramedBlocks(ByteBuffer in, int limit) {
            this.in = in;
            this.limit = limit;
        }

        @Override
        public int read() throws IOException {
            return hasMore() ? Byte.toUnsignedInt(block.get()) : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (!hasMore()) {
                return -1;
            }
            int count = Math.min(length, block.remaining());
            block.get(target, offset, count);
            return count;
        }

        private boolean hasMore() throws IOException {
            while (!block.hasRemaining() && in.hasRemaining()) {
                if (in.remaining() < Integer.BYTES) {
                    throw new IOException("it ends inside a block's length");
                }
                block = readBlock(in, in.getInt(), limit);
            }
            return block.hasRemaining();
        }
    }
}
