package dev.logwright.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.storage.record.Varints;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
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
        if (compact) {
            Varints.writeUnsignedInt(out, length + 1);
        } else {
            out.putInt(length);
        }
    }

    /**
     * Reads the length of an array or of a run of bytes, or -1 for null. Refuses one below -1, and one above the number
     * of bytes that remain after it, since no element is smaller than a byte.
     */
    static int readLength(ByteBuffer in, boolean compact) {
        int length = compact
                ? Input.readUnsignedVarint(in) - 1
                : Input.require(in, 4).getInt();
        return checked(length, in);
    }

    /**
     * Writes a string or null.
     *
     * @throws IllegalArgumentException if it takes more than 32,767 bytes, in either form
     */
    static void writeString(ByteBuffer out, @Nullable String text, boolean compact) {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
        if (bytes.length > Short.MAX_VALUE) {
            throw new IllegalArgumentException(tooLong(bytes.length));
        }
        int length = text == null ? -1 : bytes.length;
        if (compact) {
            writeLength(out, length, true);
        } else {
            out.putShort((short) length);
        }
        out.put(bytes);
    }

    /**
     * Reads a string or null. Refuses a length as {@link #readLength} does, and also whatever could not be written back
     * as it came: more than 32,767 bytes, or bytes that are not UTF-8.
     */
    static @Nullable String readString(ByteBuffer in, boolean compact) {
        int length =
                compact ? readLength(in, true) : checked(Input.require(in, 2).getShort(), in);
        if (length == -1) {
            return null;
        }
        if (length > Short.MAX_VALUE) {
            throw new ProtocolException(tooLong(length));
        }
        try {
            // new String(...) would put a three-byte U+FFFD in place of each bad byte, and say nothing.
            return UTF_8.newDecoder().decode(Input.take(in, length)).toString();
        } catch (CharacterCodingException e) {
            throw new ProtocolException("a string is not valid UTF-8");
        }
    }

    private static int checked(int length, ByteBuffer in) {
        if (length < -1 || length > in.remaining()) {
            throw new ProtocolException("a length of " + length + " is impossible; bytes left: " + in.remaining());
        }
        return length;
    }

    private static String tooLong(int bytes) {
        return "a string of " + bytes + " bytes is over the limit of " + Short.MAX_VALUE;
    }
}
