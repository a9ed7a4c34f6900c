package dev.logwright.wire;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Cuts one connection's stream of bytes into frames.
 *
 * <pre>
 * size    int32, not counting itself
 * frame   size bytes
 * </pre>
 *
 * <p>The size is only a claim. Four bytes can claim a hundred megabytes, so memory is spent as the bytes arrive.
 */
public final class FrameDecoder {
    private final int maxFrameBytes;

    private final ByteBuffer prefix = ByteBuffer.allocate(Integer.BYTES);
    private ByteBuffer frame = ByteBuffer.allocate(0);

    /** Makes a decoder that accepts frames of 0 to {@code maxFrameBytes} bytes. */
    public FrameDecoder(int maxFrameBytes) {
        this.maxFrameBytes = maxFrameBytes;
    }

    /**
     * Consumes all that remains of {@code bytes}, and passes on each frame that this completes, in order and without
     * its size. A frame is a heap buffer that holds just those bytes from position 0 to its limit, and is the
     * receiver's to keep and to change. The caller may reuse {@code bytes} afterwards.
     *
     * @throws ProtocolException as soon as a size has arrived that is negative or over the limit. The frames before it
     *     have been passed on, and the decoder is of no further use
     */
    public void feed(ByteBuffer bytes, Consumer<ByteBuffer> onFrame) {
        while (bytes.hasRemaining()) {
            move(bytes, prefix);
            if (prefix.hasRemaining()) {
                return;
            }
            int size = prefix.getInt(0);
            if (size < 0 || size > maxFrameBytes) {
                throw new ProtocolException("frame size: " + size + " is not from 0 to the limit of " + maxFrameBytes);
            }
            grow(frame.position() + Math.min(bytes.remaining(), size - frame.position()), size);
            move(bytes, frame);
            if (frame.position() == size) {
                ByteBuffer complete = frame.flip();
                frame = ByteBuffer.allocate(0);
                prefix.clear();
                onFrame.accept(complete);
            }
        }
    }

    /**
     * The memory set aside for the frame that is not yet complete, so that a broker can add it up over its connections.
     * It is at least the number of that frame's bytes that have arrived, not counting the size, and at most four times
     * that number.
     */
    public int bytesHeld() {
        return frame.capacity();
    }

    /** Grows through ..., size/16, size/4, size: all the copying then adds up to a third of the frame. */
    private void grow(int needed, int size) {
        if (needed > frame.capacity()) {
            int capacity = size;
            while (capacity > 4L * needed) {
                capacity = capacity / 4 + 1;
            }
            frame = ByteBuffer.allocate(capacity).put(frame.flip());
        }
    }

    private static void move(ByteBuffer from, ByteBuffer to) {
        to.put(Input.take(from, Math.min(from.remaining(), to.remaining())));
    }
}
