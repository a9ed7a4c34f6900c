package dev.logwright.wire;

import dev.logwright.storage.record.Varints;
import java.nio.ByteBuffer;

/**
 * The optional fields that end every structure of a flexible version. Each says how long it is, so a reader can step
 * over those that it does not know. No version that Logwright implements defines any.
 *
 * <pre>
 * count            unsigned varint
 * count times:
 *   tag            unsigned varint
 *   size           unsigned varint
 *   value          size bytes
 * </pre>
 */
final class TaggedFields {
    private TaggedFields() {}

    /** Writes a section with no fields at the buffer's position, and moves past it. */
    static void writeNone(ByteBuffer out) {
        Varints.writeUnsignedInt(out, 0);
    }

    /**
     * Moves past the section at the buffer's position, whatever its tags are and in whatever order they come.
     *
     * @return how many fields it had
     * @throws ProtocolException if the bytes end inside it, or a number in it is above {@code Integer.MAX_VALUE}
     */
    static int skip(ByteBuffer in) {
        int count = Input.readUnsignedVarint(in);
        for (int field = 0; field < count; field++) {
            Input.readUnsignedVarint(in); // The tag: we know none.
            int size = Input.readUnsignedVarint(in);
            Input.take(in, size);
        }
        return count;
    }
}
