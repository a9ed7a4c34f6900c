package dev.logwright.simulator.check;

import dev.logwright.simulator.world.Content;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.LogRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record as its leader wrote it. There is one of these for each offset and epoch, however many replicas copy it, and
 * it points to the record that its leader had before it. So two logs that end in the same entry are the same log.
 */
final class Entry {
    final long offset;
    final int epoch;
    final Content content;
    final Part part;
    final long producerId;

    /** Null at the start of the log, and where the record before was gone before any check saw it. */
    final @Nullable Entry previous;

    Entry(BatchHeader batch, LogRecord record, @Nullable Entry previous) {
        this.offset = record.offset();
        this.epoch = batch.leaderEpoch();
        this.content = Content.of(record);
        this.part = Part.of(batch, record);
        this.producerId = batch.producerId();
        this.previous = previous;
    }

    @Override
    public String toString() {
        return (part.isMarker() ? "a transaction marker" : content) + " from epoch " + epoch;
    }
}
