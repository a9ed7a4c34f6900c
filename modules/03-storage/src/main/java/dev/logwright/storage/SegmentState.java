package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;

/**
 * All that is needed to carry on with a segment without reading it. A {@link Segment} changes, and belongs to one
 * thread. This does not change, so it is what a checkpoint holds, and what passes between the loop and offloaded work.
 *
 * @param generation how often compaction has replaced it, which tells a finished replacement from an abandoned one
 */
record SegmentState(
        SegmentSummary summary, long generation, Peak peak, IndexFile.State offsetIndex, IndexFile.State timeIndex) {

    /**
     * The greatest timestamp in any batch, and the last offset of the first batch to have it: the time index's next
     * entry. Unlike the summary's {@code maxTimestamp}, it ignores batches that have no timestamp.
     */
    record Peak(long timestamp, long offset) {
        static final Peak NONE = new Peak(-1, -1);

        Peak plus(BatchHeader batch) {
            return batch.maxTimestamp() > timestamp ? new Peak(batch.maxTimestamp(), batch.lastOffset()) : this;
        }
    }

    static SegmentState empty(long baseOffset) {
        return new SegmentState(
                SegmentSummary.empty(baseOffset, baseOffset),
                0,
                Peak.NONE,
                IndexFile.State.EMPTY,
                IndexFile.State.EMPTY);
    }

    long baseOffset() {
        return summary.baseOffset();
    }

    long nextOffset() {
        return summary.nextOffset();
    }

    int size() {
        return summary.size();
    }

    SegmentState with(SegmentSummary newSummary, long newGeneration) {
        return new SegmentState(newSummary, newGeneration, peak, offsetIndex, timeIndex);
    }
}
