package dev.logwright.cli.dumplog;

import dev.logwright.storage.record.BatchHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * A {@code .timeindex} entry: the greatest timestamp so far (8 bytes), and an offset in the batch that has it, less the
 * segment's base (4 bytes).
 */
final class TimeIndexFormat implements IndexFormat {
    // How far the walk through the log has come, and what it has seen.
    private long position;
    private long lastOffset = -1;
    private long greatest = BatchHeader.NO_TIMESTAMP;

    @Override
    public int entrySize() {
        return Long.BYTES + Integer.BYTES;
    }

    @Override
    public Entry read(ByteBuffer bytes, long baseOffset) {
        return new Entry(baseOffset + bytes.getInt(Long.BYTES), bytes.getLong(0));
    }

    @Override
    public String line(Entry entry) {
        return "timestamp: " + entry.value() + " offset: " + entry.offset();
    }

    @Override
    public void explain(Entry entry, FieldPrinter printer) {
        printer.field(Long.BYTES, "timestamp", FieldPrinter.time(entry.value()));
        printer.field(Integer.BYTES, "relative offset", "offset " + entry.offset());
    }

    @Override
    public Optional<String> mismatch(Entry entry, SegmentFile log) throws IOException {
        while (lastOffset < entry.offset() && position < log.size()) {
            BatchHeader header = log.headerAt(position);
            position += header.sizeInBytes();
            lastOffset = header.lastOffset();
            greatest = Math.max(greatest, header.maxTimestamp());
        }
        if (lastOffset < entry.offset()) {
            return Optional.of("the .log ends before that offset");
        }
        return greatest == entry.value()
                ? Optional.empty()
                : Optional.of("the greatest timestamp up to there is " + greatest);
    }
}
