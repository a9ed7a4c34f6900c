package dev.logwright.wire;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The values of a fixed size. Numbers are signed, and their most significant byte comes first. */
enum Scalar implements Layout {
    BOOLEAN(1),
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    ERROR_CODE(2),
    ID(16);

    private final int size;

    Scalar(int size) {
        this.size = size;
    }

    @Override
    public Object read(MessageReader in) {
        ByteBuffer bytes = Input.require(in.bytes(), size);
        return switch (this) {
            case BOOLEAN -> bytes.get() != 0;
            case INT8 -> bytes.get();
            case INT16 -> bytes.getShort();
            case INT32 -> bytes.getInt();
            case INT64 -> bytes.getLong();
            case ERROR_CODE -> ErrorCode.of(bytes.getShort());
            case ID -> new UUID(bytes.getLong(), bytes.getLong());
        };
    }

    @Override
    public void write(MessageWriter out, @Nullable Object value) {
        Objects.requireNonNull(value);
        ByteBuffer bytes = out.room(size);
        switch (this) {
            case BOOLEAN -> bytes.put((byte) ((Boolean) value ? 1 : 0));
            case INT8 -> bytes.put((Byte) value);
            case INT16 -> bytes.putShort((Short) value);
            case INT32 -> bytes.putInt((Integer) value);
            case INT64 -> bytes.putLong((Long) value);
            case ERROR_CODE -> bytes.putShort(((ErrorCode) value).code());
            case ID ->
                bytes.putLong(((UUID) value).getMostSignificantBits())
                        .putLong(((UUID) value).getLeastSignificantBits());
        }
    }

    /** Reads the text of a {@link Default}. The text "0" suits every scalar. */
    Object parse(String text) {
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INT8 -> Byte.valueOf(text);
            case INT16 -> Short.valueOf(text);
            case INT32 -> Integer.valueOf(text);
            case INT64 -> Long.valueOf(text);
            case ERROR_CODE -> ErrorCode.of(Short.parseShort(text));
            case ID -> new UUID(0, Long.parseLong(text));
        };
    }
}
