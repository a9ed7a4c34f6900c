package dev.logwright.storage;

import java.util.List;
import java.util.OptionalLong;

/**
 * Which segments compaction takes on. A segment is <em>dirty</em> if it has records whose keys compaction has not yet
 * read, and <em>clean</em> otherwise. The clean ones are copied again too, so it pays to wait until enough is dirty.
 */
final class CleanerPlan {
    private CleanerPlan() {}

    /**
     * Returns the offset up to which to compact now, or nothing if that is not worth the work yet.
     *
     * @param limit no segment that has this offset, or a later one, is taken on
     */
    static OptionalLong target(
            List<SegmentSummary> segments, Checkpoint.Cleaned cleaned, LogConfig config, long limit, long now) {
        long end = -1;
        long cleanBytes = 0;
        long dirtyBytes = 0;
        boolean overdue = false;
        List<SegmentSummary> closed = segments.subList(0, segments.size() - 1);
        for (SegmentSummary segment : closed) {
            boolean dirty = segment.nextOffset() > cleaned.offset();
            boolean young =
                    config.minCompactionLagMs() > 0 && now - segment.maxTimestamp() < config.minCompactionLagMs();
            if (segment.nextOffset() > limit || (dirty && young)) {
                break;
            }
            end = segment.nextOffset();
            overdue |= dirty && !segment.isEmpty() && segment.firstTimestamp() < now - config.maxCompactionLagMs();
            dirtyBytes += dirty ? segment.size() : 0;
            cleanBytes += dirty ? 0 : segment.size();
        }
        boolean dirtyEnough = dirtyBytes > config.minCleanableDirtyRatio() * (double) (cleanBytes + dirtyBytes);
        boolean worthIt = dirtyEnough || overdue || cleaned.tombstonesDue() <= now;
        return worthIt && end >= cleaned.offset() ? OptionalLong.of(end) : OptionalLong.empty();
    }

    /** Returns the first of these segments, and as many of the next as are sure to fit into one with it. */
    static List<SegmentState> group(List<SegmentState> segments, int segmentBytes) {
        long baseOffset = segments.get(0).baseOffset();
        long size = segments.get(0).size();
        int count = 1;
        while (count < segments.size()) {
            SegmentState next = segments.get(count);
            size += next.size();
            boolean beyondIndex = next.nextOffset() - baseOffset > Integer.MAX_VALUE;
            if (size > segmentBytes || beyondIndex) {
                break;
            }
            count++;
        }
        return segments.subList(0, count);
    }
}
