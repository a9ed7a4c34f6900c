package dev.logwright.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A length and that many elements, none of them null. */
record ArrayLayout(Layout element, boolean compact) implements Layout {
    @Override
    public @Nullable List<Object> read(MessageReader in) {
        int length = Primitives.readLength(in.bytes(), compact);
        if (length == -1) {
            return null;
        }
        in.countElements(length);
        var elements = new Object[length];
        for (int i = 0; i < length; i++) {
            try {
                elements[i] = element.read(in);
                if (elements[i] == null) {
                    throw new ProtocolException("an element cannot be null");
                }
            } catch (ProtocolException e) {
                throw e.within("[" + i + "]");
            }
        }
        return List.of(elements);
    }

    @Override
    public void write(MessageWriter out, @Nullable Object value) {
        if (value instanceof List<?> elements) {
            out.writeLength(elements.size(), compact);
            for (Object each : elements) {
                if (each == null) {
                    throw new IllegalArgumentException("an element cannot be null");
                }
                element.write(out, each);
            }
        } else {
            out.writeLength(-1, compact);
        }
    }
}
