package dev.logwright.simulator.check;

import dev.logwright.simulator.world.Content;
import org.jspecify.annotations.Nullable;

/**
 * A record as its leader wrote it. There is one of these for each offset and epoch, however many replicas copy it, and
 * it points to the record that its leader had before it. So two logs that end in the same entry are the same log.
 */
final class Entry {
    final long offset;
    final int epoch;
    final Content content;

    /** Null at the start of the log, and where the record before was gone before any check saw it. */
    final @Nullable Entry previous;

    Entry(long offset, int epoch, Content content, @Nullable Entry previous) {
        this.offset = offset;
        this.epoch = epoch;
        this.content = content;
        this.previous = previous;
    }

    @Override
    public String toString() {
        return content + " from epoch " + epoch;
    }
}
