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

    // Add your own private fields and helper methods here.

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
        throw new UnsupportedOperationException("not written yet: FrameDecoder.feed");
    }

    /**
     * The memory set aside for the frame that is not yet complete, so that a broker can add it up over its connections.
     * It is at least the number of that frame's bytes that have arrived, not counting the size, and at most four times
     * that number.
     */
    public int bytesHeld() {
        throw new UnsupportedOperationException("not written yet: FrameDecoder.bytesHeld");
    }

    // Add your own private fields and helper methods here.
}
