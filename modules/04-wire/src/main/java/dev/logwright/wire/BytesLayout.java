package dev.logwright.wire;

import dev.logwright.runtime.Chunk;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A length and that many bytes, which mean something only to clients, such as a group member's assignment. Unlike
 * record batches they are kept in memory for long, so they are copied: a view would keep its whole frame alive.
 */
record BytesLayout(boolean compact) implements Layout {
    @Override
    public @Nullable ByteBuffer read(MessageReader in) {
        int length = Primitives.readLength(in.bytes(), compact);
        return length == -1
                ? null
                : ByteBuffer.allocate(length)
                        .put(Input.take(in.bytes(), length))
                        .flip();
    }

    @Override
    public void write(MessageWriter out, @Nullable Object value) {
        Chunk bytes = Chunk.of((ByteBuffer) Objects.requireNonNull(value));
        out.writeLength(bytes.size(), compact);
        out.attach(bytes);
    }
}
