package dev.logwright.wire;

import dev.logwright.storage.record.Varints;
import java.nio.BufferUnderflowException;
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

    /**
     * Reads an unsigned varint, which is never negative.
     *
     * @throws ProtocolException if it is cut short, or is above {@code Integer.MAX_VALUE}
     */
    static int readUnsignedVarint(ByteBuffer in) {
        int value;
        try {
            value = Varints.readUnsignedInt(in);
        } catch (BufferUnderflowException e) {
            throw new ProtocolException("the frame ends before the end of a varint");
        } catch (IllegalArgumentException e) {
            throw new ProtocolException("a varint does not fit in 32 bits");
        }
        if (value < 0) {
            throw new ProtocolException(Integer.toUnsignedString(value) + " is too large for a length, count or tag");
        }
        return value;
    }
}
