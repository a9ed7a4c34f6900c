package dev.logwright.replication;

/**
 * What a leader remembers of a follower's latest fetch. Times are monotonic milliseconds.
 *
 * @param logEnd the offset that it asked for, which means that it has everything before; -1 until it has fetched
 * @param leadersEnd where the leader's log ended at that moment
 * @param caughtUpAt the latest moment at which the leader had nothing that the follower lacks now
 */
record Progress(long logEnd, long fetchedAt, long leadersEnd, long caughtUpAt) {
    /** A new leader gives every follower the benefit of the doubt, from this moment. */
    static Progress unknown(long now) {
        return new Progress(-1, now, Long.MAX_VALUE, now);
    }
}
