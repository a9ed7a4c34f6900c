package dev.logwright.wire;

import java.nio.ByteBuffer;

/** Careful steps through a buffer that a stranger filled. */
final class Input {
    private Input() {}

    /**
     * Returns {@code in}, unmoved.
     *
     * @throws ProtocolException if fewer than {@code count} bytes remain in it
     */
    static ByteBuffer require(ByteBuffer in, int count) {
        if (in.remaining() < count) {
            throw new ProtocolException("the frame ends too soon: it has " + in.remaining() + " of the " + count
                    + " bytes that should come next");
        }
        return in;
    }

    /**
     * Moves past the next {@code count} bytes, and returns a view of them.
     *
     * @throws ProtocolException if there are fewer
     */
    static ByteBuffer take(ByteBuffer in, int count) {
        ByteBuffer taken = require(in, count).slice(in.position(), count);
        in.position(in.position() + count);
        return taken;
    }
}
