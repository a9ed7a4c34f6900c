package dev.logwright.wire;

import org.jspecify.annotations.Nullable;

/** A string, which may be {@link Abridged}. */
record TextLayout(boolean compact, boolean abridged) implements Layout {
    /** At three bytes each, this many characters always fit in a string, with room for the dots. */
    private static final int ABRIDGED_CHARS = 10_000;

    @Override
    public @Nullable String read(MessageReader in) {
        String text = Primitives.readString(in.bytes(), compact);
        in.countText(text == null ? 0 : text.length());
        return text;
    }

    @Override
    public void write(MessageWriter out, @Nullable Object value) {
        String text = (String) value;
        if (abridged && text != null && text.length() > ABRIDGED_CHARS) {
            text = text.substring(0, ABRIDGED_CHARS) + "...";
        }
        Primitives.writeString(out.roomFor(text), text, compact);
    }
}
