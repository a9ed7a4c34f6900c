package dev.logwright.replication;

/** Decides who is keeping up. Lag is measured in time and not in records, so that a burst of writes drops nobody. */
final class InSyncRule {
    private InSyncRule() {}

    /**
     * Returns a follower's progress after a fetch. It is caught up {@code now} if it asks for the leader's log end. If it
     * asks for at least where the leader's log ended at its previous fetch, it is caught up as of that fetch. Otherwise it
     * is no more caught up than it was.
     */
    static Progress afterFetch(Progress before, long fetchOffset, long leadersEnd, long now) {
        long caughtUpAt = before.caughtUpAt();
        if (fetchOffset >= leadersEnd) {
            caughtUpAt = now;
        } else if (fetchOffset >= before.leadersEnd()) {
            caughtUpAt = before.fetchedAt();
        }
        return new Progress(fetchOffset, now, leadersEnd, caughtUpAt);
    }

    /** Whether a follower must leave: it lacks something, and was last caught up more than {@code maxLagMillis} ago. */
    static boolean isLagging(Progress follower, long leadersEnd, long maxLagMillis, long now) {
        return follower.logEnd() < leadersEnd && now - follower.caughtUpAt() > maxLagMillis;
    }

    /**
     * Whether a follower that is not lagging has enough to join: everything that may have been committed. That is what
     * this leader has committed, and all that it inherited, since its predecessor may have committed any of that.
     *
     * @param epochStart where the leader's log ended when it became leader
     */
    static boolean mayJoin(Progress follower, long highWatermark, long epochStart) {
        return follower.logEnd() >= highWatermark && follower.logEnd() >= epochStart;
    }
}
