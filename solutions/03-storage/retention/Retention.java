package dev.logwright.storage;

import java.util.List;

/** Decides how many of a log's oldest segments have had their time. */
final class Retention {
    private Retention() {}

    /**
     * Returns how many segments to delete from the front of the list. A log has no holes, so the first that stays keeps
     * all after it.
     *
     * <p>A segment goes if its newest record is more than {@code retentionMs} old, or if the segments after it hold at
     * least {@code retentionBytes}. A negative limit is no limit. But it stays if it covers any offset from {@code
     * upperBound} on, or if it is the last and is empty.
     */
    static int expiredCount(
            List<SegmentSummary> segments, long now, long retentionMs, long retentionBytes, long upperBound) {
        long bytesAfter = segments.stream().mapToLong(SegmentSummary::size).sum();
        int count = 0;
        for (SegmentSummary segment : segments) {
            bytesAfter -= segment.size();
            boolean tooOld = retentionMs >= 0 && now - segment.maxTimestamp() > retentionMs;
            boolean tooMuch = retentionBytes >= 0 && bytesAfter >= retentionBytes;
            boolean needed = segment.nextOffset() > upperBound || (count == segments.size() - 1 && segment.isEmpty());
            if (needed || !(tooOld || tooMuch)) {
                break;
            }
            count++;
        }
        return count;
    }
}
