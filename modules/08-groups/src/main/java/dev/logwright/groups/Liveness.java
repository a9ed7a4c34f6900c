package dev.logwright.groups;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tells which of a group's members have been silent for too long. Each has a session, which runs out one timeout after
 * the member was last heard from. Times are from the monotonic clock: they never go back, and may be negative.
 *
 * <p>Only {@link #start} makes a session. The other methods ignore a member that has none.
 */
final class Liveness {
    // exercise-begin
    private final Map<String, Session> sessions = new TreeMap<>();

    private record Session(int timeoutMs, long lastHeard, boolean paused) {
        long deadline() {
            return paused ? Long.MAX_VALUE : lastHeard + timeoutMs;
        }
    }
    // exercise-end

    /** Gives a member a running session, in place of any that it has. */
    void start(String memberId, int timeoutMs, long now) {
        // exercise-begin
        sessions.put(memberId, new Session(timeoutMs, now, false));
        // exercise-end
    }

    /** Notes a sign of life. It counts even if it is late, so long as {@link #expire} has not come first. A pause goes on. */
    void heardFrom(String memberId, long now) {
        // exercise-begin
        sessions.computeIfPresent(memberId, (id, old) -> new Session(old.timeoutMs(), now, old.paused()));
        // exercise-end
    }

    /** Keeps a session from running out, because the member is waiting for the coordinator and cannot send heartbeats. */
    void pause(String memberId) {
        // exercise-begin
        sessions.computeIfPresent(memberId, (id, old) -> new Session(old.timeoutMs(), old.lastHeard(), true));
        // exercise-end
    }

    /** Ends any pause, and gives the member a whole timeout from now. */
    void resume(String memberId, long now) {
        // exercise-begin
        sessions.computeIfPresent(memberId, (id, old) -> new Session(old.timeoutMs(), now, false));
        // exercise-end
    }

    /** Ends the session of a member that has left. */
    void forget(String memberId) {
        // exercise-begin
        sessions.remove(memberId);
        // exercise-end
    }

    /** Ends the sessions that have run out by {@code now}, that moment included, and returns their members, sorted. */
    List<String> expire(long now) {
        // exercise-begin
        List<String> silent = sessions.entrySet().stream()
                .filter(entry -> entry.getValue().deadline() <= now)
                .map(Map.Entry::getKey)
                .toList();
        silent.forEach(sessions::remove);
        return silent;
        // exercise-end
    }

    /** Returns when the first session runs out if nothing more is heard, or {@code Long.MAX_VALUE} if none would. */
    long nextDeadline() {
        // exercise-begin
        return sessions.values().stream().mapToLong(Session::deadline).min().orElse(Long.MAX_VALUE);
        // exercise-end
    }
}
