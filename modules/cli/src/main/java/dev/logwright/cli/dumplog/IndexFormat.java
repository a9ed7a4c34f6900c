package dev.logwright.cli.dumplog;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** What differs between the two indexes. An instance serves one file, and sees its entries in order. */
interface IndexFormat {
    /**
     * Both indexes tie an offset to one other number, and both numbers grow from each entry to the next.
     *
     * @param value a position in the offset index, and a timestamp in the time index
     */
    record Entry(long offset, long value) {}

    int entrySize();

    Entry read(ByteBuffer bytes, long baseOffset);

    String line(Entry entry);

    void explain(Entry entry, FieldPrinter printer);

    /**
     * Says how the entry disagrees with the segment's batches, if it does.
     *
     * @throws dev.logwright.storage.record.CorruptBatchException if it leads to something that is not a batch
     */
    Optional<String> mismatch(Entry entry, SegmentFile log) throws IOException;
}
