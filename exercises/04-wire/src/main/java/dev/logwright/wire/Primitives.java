package dev.logwright.wire;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The protocol's values of no fixed size. Each has a classic form, and a compact one for flexible versions.
 *
 * <pre>
 *           classic                       compact
 * length    int32                         unsigned varint of length + 1
 * string    int16 length, then UTF-8      unsigned varint of length + 1, then UTF-8
 * </pre>
 *
 * <p>A length of -1 means null. Every method works at the buffer's position and moves it past the value. A writer may
 * assume that there is room. A reader assumes nothing: it throws {@link ProtocolException}, and no other exception, if
 * the bytes end too soon or break a rule.
 */
final class Primitives {
    private Primitives() {}

    /** Writes the length of an array or of a run of bytes, or -1 for null. */
    static void writeLength(ByteBuffer out, int length, boolean compact) {
        throw new UnsupportedOperationException("not written yet: Primitives.writeLength");
    }

    /**
     * Reads the length of an array or of a run of bytes, or -1 for null. Refuses one below -1, and one above the number
     * of bytes that remain after it, since no element is smaller than a byte.
     */
    static int readLength(ByteBuffer in, boolean compact) {
        throw new UnsupportedOperationException("not written yet: Primitives.readLength");
    }

    /**
     * Writes a string or null.
     *
     * @throws IllegalArgumentException if it takes more than 32,767 bytes, in either form
     */
    static void writeString(ByteBuffer out, @Nullable String text, boolean compact) {
        throw new UnsupportedOperationException("not written yet: Primitives.writeString");
    }

    /**
     * Reads a string or null. Refuses a length as {@link #readLength} does, and also whatever could not be written back
     * as it came: more than 32,767 bytes, or bytes that are not UTF-8.
     */
    static @Nullable String readString(ByteBuffer in, boolean compact) {
        throw new UnsupportedOperationException("not written yet: Primitives.readString");
    }

    // Add your own private fields and helper methods here.
}
