package dev.logwright.storage;

import java.nio.ByteBuffer;

/** What compaction has learned by reading the new part of the log, from where it last stopped up to {@link #end}. */
interface LatestOffsets {
    /** Returns the offset of the last record with this key in the part that was read, or -1 if there was none. */
    long of(ByteBuffer key);

    /** Returns the first offset that was not read. */
    long end();
}
