package dev.logwright.storage;

import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.RecordReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Optional;

/** Searches within one segment. Each search asks an index where to begin, and walks over batch headers from there. */
final class SegmentSearch {
    private SegmentSearch() {}

    /** Returns the position of the first batch that ends at or after {@code offset}, or the size if none does. */
    static int positionOf(Segment segment, long offset) throws IOException {
        SegmentSummary summary = segment.summary();
        if (offset <= summary.baseOffset()) {
            return 0;
        }
        if (offset >= summary.nextOffset()) {
            return summary.size();
        }
        int from = segment.offsetIndex().positionFor(offset);
        return segment.batches().walk(summary, from, (position, header) -> {
            if (position == from && from > 0 && header.baseOffset() > offset) {
                throw new DamageException(segment.paths().offsetIndex(), "points past the offset " + offset);
            }
            return header.lastOffset() < offset;
        });
    }

    /** Returns the end of the last whole batch between {@code from} and {@code limit}, or {@code from} if none fits. */
    static int endOfWholeBatches(Segment segment, int from, int limit) throws IOException {
        int start = Math.max(from, segment.offsetIndex().batchStartAtOrBefore(limit));
        return segment.batches()
                .walk(segment.summary(), start, (position, header) -> position + header.sizeInBytes() <= limit);
    }

    static int endOfBatch(Segment segment, int from) throws IOException {
        return segment.batches().walk(segment.summary(), from, (position, header) -> position == from);
    }

    /** Returns the first record from {@code leastOffset} on whose timestamp is at least the given one. */
    static Optional<TimestampedOffset> firstAtOrAfter(Segment segment, long timestamp, long leastOffset)
            throws IOException {
        int from = positionOf(segment, Math.max(leastOffset, segment.timeIndex().searchFrom(timestamp)));
        var found = new ArrayList<TimestampedOffset>();
        BatchFile batches = segment.batches();
        batches.walk(segment.summary(), from, (position, header) -> {
            if (header.maxTimestamp() >= timestamp) {
                firstIn(batches.read(position, header), timestamp, leastOffset).ifPresent(found::add);
            }
            return found.isEmpty();
        });
        return found.stream().findFirst();
    }

    private static Optional<TimestampedOffset> firstIn(RecordBatch batch, long timestamp, long leastOffset) {
        try (RecordReader records = batch.reader(Log.ALREADY_BOUNDED)) {
            while (records.hasNext()) {
                LogRecord record = records.next();
                if (record.timestamp() >= timestamp && record.offset() >= leastOffset) {
                    int leaderEpoch = batch.header().leaderEpoch();
                    return Optional.of(new TimestampedOffset(record.offset(), record.timestamp(), leaderEpoch));
                }
            }
        }
        return Optional.empty();
    }
}
