package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;

/**
 * What can be said of a segment without opening it. A batch with no timestamp counts as having the time of its append.
 *
 * @param baseOffset the first offset that it covers, and its name; compaction may have removed that record
 * @param nextOffset the offset after the last that it covers
 * @param size of its batches, in bytes
 * @param firstTimestamp the greatest timestamp in its first batch, or -1 if it is empty
 * @param maxTimestamp the greatest timestamp in any of its batches, or -1 if it is empty
 */
record SegmentSummary(long baseOffset, long nextOffset, int size, long firstTimestamp, long maxTimestamp) {
    static SegmentSummary empty(long baseOffset, long nextOffset) {
        return new SegmentSummary(baseOffset, nextOffset, 0, -1, -1);
    }

    static long timestampOf(BatchHeader batch, long now) {
        return batch.maxTimestamp() < 0 ? now : batch.maxTimestamp();
    }

    boolean isEmpty() {
        return size == 0;
    }

    SegmentSummary plus(BatchHeader batch, long now) {
        long timestamp = timestampOf(batch, now);
        return new SegmentSummary(
                baseOffset,
                batch.nextOffset(),
                Math.addExact(size, batch.sizeInBytes()),
                isEmpty() ? timestamp : firstTimestamp,
                Math.max(maxTimestamp, timestamp));
    }

    SegmentSummary endingAt(long offset) {
        return new SegmentSummary(baseOffset, offset, size, firstTimestamp, maxTimestamp);
    }
}
