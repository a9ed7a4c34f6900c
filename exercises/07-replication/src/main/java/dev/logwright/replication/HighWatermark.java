package dev.logwright.replication;

import java.util.List;
import java.util.Map;

/** Decides how much of a leader's log is committed. */
final class HighWatermark {
    private HighWatermark() {}

    /**
     * Returns the next high watermark: the greatest offset that everyone who could be elected has reached, but never
     * less than {@code current}. Until the leader hears the outcome of a proposal, the controller may be holding either
     * set, so the members of both could be elected.
     *
     * @param inSync the in-sync set that the controller last announced, with the leader
     * @param proposed the set that the leader has asked for and not yet heard about, or none
     * @param logEnds by broker id, for the leader and whichever followers have fetched from it. One that is missing may
     *     have nothing at all
     */
    static long next(long current, List<Integer> inSync, List<Integer> proposed, Map<Integer, Long> logEnds) {
        throw new UnsupportedOperationException("not written yet: HighWatermark.next");
    }
}
