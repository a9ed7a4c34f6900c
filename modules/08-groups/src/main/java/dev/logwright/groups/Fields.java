package dev.logwright.groups;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.storage.record.Varints;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers, strings and bytes in the wire's forms, for the few structures that are not a request or a response. */
public final class Fields {
    private Fields() {}

    /** Writes fields one after another. Its strings came in requests, so they are short enough. */
    public static final class Writer {
        private static final int LONGEST_VARINT_BYTES = 5;

        private ByteBuffer out = ByteBuffer.allocate(64);

        public Writer int8(byte value) {
            room(Byte.BYTES).put(value);
            return this;
        }

        public Writer int16(short value) {
            room(Short.BYTES).putShort(value);
            return this;
        }

        public Writer int32(int value) {
            room(Integer.BYTES).putInt(value);
            return this;
        }

        public Writer int64(long value) {
            room(Long.BYTES).putLong(value);
            return this;
        }

        Writer varint(int value) {
            Varints.writeUnsignedInt(room(LONGEST_VARINT_BYTES), value);
            return this;
        }

        public Writer string(@Nullable String text) {
            if (text == null) {
                return int16((short) -1);
            }
            ByteBuffer bytes = UTF_8.encode(text);
            return int16((short) bytes.remaining()).raw(bytes);
        }

        Writer compactString(String text) {
            ByteBuffer bytes = UTF_8.encode(text);
            return varint(bytes.remaining() + 1).raw(bytes);
        }

        Writer bytes(ByteBuffer bytes) {
            return int32(bytes.remaining()).raw(bytes.duplicate());
        }

        public byte[] toBytes() {
            var bytes = new byte[out.position()];
            out.get(0, bytes);
            return bytes;
        }

        private Writer raw(ByteBuffer bytes) {
            room(bytes.remaining()).put(bytes);
            return this;
        }

        private ByteBuffer room(int count) {
            if (out.remaining() < count) {
                out = ByteBuffer.allocate(2 * out.capacity() + count).put(out.flip());
            }
            return out;
        }
    }

    /** Reads what a {@link Writer} wrote. Other bytes cause an {@code IOException}, and no other. */
    public static final class Reader {
        private final ByteBuffer in;

        public Reader(ByteBuffer bytes) {
            in = bytes.duplicate();
        }

        public byte int8() throws IOException {
            return take(Byte.BYTES).get();
        }

        public short int16() throws IOException {
            return take(Short.BYTES).getShort();
        }

        public int int32() throws IOException {
            return take(Integer.BYTES).getInt();
        }

        public long int64() throws IOException {
            return take(Long.BYTES).getLong();
        }

        int varint() throws IOException {
            try {
                return Varints.readUnsignedInt(in);
            } catch (BufferUnderflowException | IllegalArgumentException e) {
                throw new IOException("a varint is cut short or too long", e);
            }
        }

        @Nullable
        String nullableString() throws IOException {
            short length = int16();
            return length == -1 ? null : UTF_8.decode(take(length)).toString();
        }

        /** Reads null as empty. */
        public String string() throws IOException {
            return Objects.requireNonNullElse(nullableString(), "");
        }

        String compactString() throws IOException {
            return UTF_8.decode(take(varint() - 1)).toString();
        }

        /** Returns a copy. */
        ByteBuffer bytes() throws IOException {
            ByteBuffer view = take(int32());
            return ByteBuffer.allocate(view.remaining()).put(view).flip();
        }

        private ByteBuffer take(int count) throws IOException {
            if (count < 0 || count > in.remaining()) {
                throw new IOException("a field of " + count + " bytes is impossible; bytes left: " + in.remaining());
            }
            ByteBuffer taken = in.slice(in.position(), count);
            in.position(in.position() + count);
            return taken;
        }
    }
}
