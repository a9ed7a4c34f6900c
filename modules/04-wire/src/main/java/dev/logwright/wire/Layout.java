package dev.logwright.wire;

import org.jspecify.annotations.Nullable;

/** How one value lies on the wire in one version. A message's plan is a tree of these, which {@link Planner} makes. */
sealed interface Layout permits Scalar, TextLayout, BytesLayout, RecordsLayout, ArrayLayout, StructLayout {
    @Nullable
    Object read(MessageReader in);

    /** The value is null only where {@link StructLayout} has found that it may be. */
    void write(MessageWriter out, @Nullable Object value);
}
