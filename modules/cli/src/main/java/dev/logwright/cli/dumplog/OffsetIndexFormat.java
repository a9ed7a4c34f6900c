package dev.logwright.cli.dumplog;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** A {@code .index} entry: a batch's last offset less the segment's base (4 bytes), and its position (4 bytes). */
final class OffsetIndexFormat implements IndexFormat {
    @Override
    public int entrySize() {
        return 2 * Integer.BYTES;
    }

    @Override
    public Entry read(ByteBuffer bytes, long baseOffset) {
        return new Entry(baseOffset + bytes.getInt(0), Integer.toUnsignedLong(bytes.getInt(Integer.BYTES)));
    }

    @Override
    public String line(Entry entry) {
        return "offset: " + entry.offset() + " position: " + entry.value();
    }

    @Override
    public void explain(Entry entry, FieldPrinter printer) {
        printer.field(Integer.BYTES, "relative offset", "offset " + entry.offset());
        printer.field(Integer.BYTES, "position", "byte " + entry.value() + " of the .log");
    }

    @Override
    public Optional<String> mismatch(Entry entry, SegmentFile log) throws IOException {
        if (entry.value() >= log.size()) {
            return Optional.of("the .log has only " + log.size() + " bytes");
        }
        long found = log.headerAt(entry.value()).lastOffset();
        return found == entry.offset() ? Optional.empty() : Optional.of("the batch there ends at offset " + found);
    }
}
