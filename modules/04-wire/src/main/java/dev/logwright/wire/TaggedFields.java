package dev.logwright.wire;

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

    /** Writes a section with no fields, which is one zero byte. */
    static void writeNone(ByteBuffer out) {
        Primitives.writeUnsignedVarint(out, 0);
    }

    /** Moves past a section, and returns how many fields it had. */
    static int skip(ByteBuffer in) {
        try {
            int count = Primitives.readUnsignedVarint(in);
            for (int i = 0; i < count; i++) {
                Primitives.readUnsignedVarint(in);
                Input.take(in, Primitives.readUnsignedVarint(in));
            }
            return count;
        } catch (ProtocolException e) {
            throw e.within("taggedFields");
        }
    }
}
