package dev.logwright.groups;

import org.jspecify.annotations.Nullable;

/** Estimates of memory, good enough to keep clients from filling the heap. */
final class Sizes {
    private static final int OBJECT_BYTES = 128;
    private static final int STRING_BYTES = 40;

    private Sizes() {}

    /** Returns the size of a small object in a map, with its strings. */
    static long of(@Nullable String... texts) {
        long size = OBJECT_BYTES;
        for (String text : texts) {
            size += text == null ? 0 : STRING_BYTES + 2L * text.length();
        }
        return size;
    }
}
