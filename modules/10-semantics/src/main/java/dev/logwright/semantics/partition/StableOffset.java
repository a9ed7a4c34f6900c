package dev.logwright.semantics.partition;

import java.util.Collection;

/** Decides how far a consumer at {@code read_committed} may read. */
final class StableOffset {
    private StableOffset() {}

    /**
     * Returns the last stable offset: the high watermark, or the first offset of the earliest transaction that is
     * undecided, if that is lower. A transaction is undecided until its marker is below the high watermark, because until
     * then the marker could be cut off.
     *
     * @param openSince the first offset of each transaction that has no marker
     * @param ended some that have one, among them all whose marker is not below the high watermark
     */
    static long of(long highWatermark, Collection<Long> openSince, Collection<Span> ended) {
        // exercise-begin
        long stable = highWatermark;
        for (long first : openSince) {
            stable = Math.min(stable, first);
        }
        for (Span span : ended) {
            if (span.markerOffset() >= highWatermark) {
                stable = Math.min(stable, span.firstOffset());
            }
        }
        return stable;
        // exercise-end
    }
}
