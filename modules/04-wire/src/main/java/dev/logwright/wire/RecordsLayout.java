package dev.logwright.wire;

import dev.logwright.runtime.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * Record batches, as a length and that many bytes. They are the bulk of all traffic, and the codec neither looks at nor
 * copies them.
 */
record RecordsLayout(boolean compact) implements Layout {
    @Override
    public @Nullable Chunk read(MessageReader in) {
        int length = Primitives.readLength(in.bytes(), compact);
        return length == -1 ? null : Chunk.of(Input.take(in.bytes(), length));
    }

    @Override
    public void write(MessageWriter out, @Nullable Object value) {
        if (value instanceof Chunk records) {
            out.writeLength(records.size(), compact);
            out.attach(records);
        } else {
            out.writeLength(-1, compact);
        }
    }
}
