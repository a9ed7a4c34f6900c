package dev.logwright.groups;

import java.util.List;

/**
 * Tells which of a group's members have been silent for too long. Each has a session, which runs out one timeout after
 * the member was last heard from. Times are from the monotonic clock: they never go back, and may be negative.
 *
 * <p>Only {@link #start} makes a session. The other methods ignore a member that has none.
 */
final class Liveness {
    // Add your own private fields and helper methods here.

    /** Gives a member a running session, in place of any that it has. */
    void start(String memberId, int timeoutMs, long now) {
        throw new UnsupportedOperationException("not written yet: Liveness.start");
    }

    /** Notes a sign of life. It counts even if it is late, so long as {@link #expire} has not come first. A pause goes on. */
    void heardFrom(String memberId, long now) {
        throw new UnsupportedOperationException("not written yet: Liveness.heardFrom");
    }

    /** Keeps a session from running out, because the member is waiting for the coordinator and cannot send heartbeats. */
    void pause(String memberId) {
        throw new UnsupportedOperationException("not written yet: Liveness.pause");
    }

    /** Ends any pause, and gives the member a whole timeout from now. */
    void resume(String memberId, long now) {
        throw new UnsupportedOperationException("not written yet: Liveness.resume");
    }

    /** Ends the session of a member that has left. */
    void forget(String memberId) {
        throw new UnsupportedOperationException("not written yet: Liveness.forget");
    }

    /** Ends the sessions that have run out by {@code now}, that moment included, and returns their members, sorted. */
    List<String> expire(long now) {
        throw new UnsupportedOperationException("not written yet: Liveness.expire");
    }

    /** Returns when the first session runs out if nothing more is heard, or {@code Long.MAX_VALUE} if none would. */
    long nextDeadline() {
        throw new UnsupportedOperationException("not written yet: Liveness.nextDeadline");
    }
}
