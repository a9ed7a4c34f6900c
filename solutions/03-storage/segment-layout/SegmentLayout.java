package dev.logwright.storage;

import java.util.List;

/** How a log is divided into segments: where one ends, and which one an offset is in. */
final class SegmentLayout {
    private SegmentLayout() {}

    /**
     * Returns the place in the list of the last segment whose base offset is at most {@code offset}, or -1 if there is
     * none. Base offsets rise along the list. It looks at no more segments than a binary search does.
     */
    static int find(List<SegmentSummary> segments, long offset) {
        int low = 0;
        int high = segments.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (segments.get(middle).baseOffset() <= offset) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return high;
    }

    /**
     * Tells whether a batch must begin a new segment. It must if its last offset is more than {@code Integer.MAX_VALUE}
     * above the active segment's base offset. Otherwise an empty segment takes any batch, and any other refuses one that
     * would make it larger than {@code segmentBytes}, or is more than {@code segmentMs} later than its first timestamp.
     */
    static boolean mustRoll(
            SegmentSummary active, int batchSize, long lastOffset, long timestamp, int segmentBytes, long segmentMs) {
        boolean beyondIndex = lastOffset - active.baseOffset() > Integer.MAX_VALUE;
        boolean full = (long) active.size() + batchSize > segmentBytes;
        boolean old = timestamp - active.firstTimestamp() > segmentMs;
        return beyondIndex || (!active.isEmpty() && (full || old));
    }
}
