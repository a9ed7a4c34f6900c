package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;
import java.io.IOException;
import java.util.function.Consumer;

/** Finds where the good batches end, in the part of a segment that a crash may have left in any state. */
final class TailScan {
    private TailScan() {}

    /**
     * Shows {@code onGood} each good batch from {@code position} on, in order, and returns the position after the last.
     * It stops for good at the first that is not.
     *
     * <p>A batch is good if it has a header, lies wholly within the source, matches its checksum, and has the base offset
     * that is due: {@code nextOffset} for the first, and for each other the offset after the last of the one before.
     */
    static int scan(BatchSource source, int position, long nextOffset, Consumer<BatchHeader> onGood)
            throws IOException {
        int end = position;
        long due = nextOffset;
        while (true) {
            BatchHeader header = source.headerAt(end).orElse(null);
            if (header == null
                    || header.sizeInBytes() > source.size() - end
                    || header.baseOffset() != due
                    || !source.checksumMatches(end, header)) {
                return end;
            }
            onGood.accept(header);
            end += header.sizeInBytes();
            due = header.nextOffset();
        }
    }
}
