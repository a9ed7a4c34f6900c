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
    private final Map<String, Session> sessions = new TreeMap<>();

    private record Session(int timeoutMs, long lastHeard, boolean paused) {
        long deadline() {
            return paused ? Long.MAX_VALUE : lastHeard + timeoutMs;
        }
    }

    /** Gives a member a running session, in place of any that it has. */
    void start(String memberId, int timeoutMs, long now) {
        sessions.put(memberId, new Session(timeoutMs, now, false));
    }

    /** Notes a sign of life. It counts even if it is late, so long as {@link #expire} has not come first. A pause goes on. */
    void heardFrom(String memberId, long now) {
        sessions.computeIfPresent(memberId, (id, old) -> new Session(old.timeoutMs(), now, old.paused()));
    }

    /** Keeps a session from running out, because the member is waiting for the coordinator and cannot send heartbeats. */
    void pause(String memberId) {
        sessions.computeIfPresent(memberId, (id, old) -> new Session(old.timeoutMs(), old.lastHeard(), true));
    }

    /** Ends any pause, and gives the member a whole timeout from now. */
    void resume(String memberId, long now) {
        sessions.computeIfPresent(memberId, (id, old) -> new Session(old.timeoutMs(), now, false));
    }

    /** Ends the session of a member that has left. */
    void forget(String memberId) {
        sessions.remove(memberId);
    }

    /** Ends the sessions that have run out by {@code now}, that moment included, and returns their members, sorted. */
    List<String> expire(long now) {
        List<String> silent = sessions.entrySet().stream()
                .filter(entry -> entry.getValue().deadline() <= now)
                .map(Map.Entry::getKey)
                .toList();
        silent.forEach(sessions::remove);
        return silent;
    }

    /** Returns when the first session runs out if nothing more is heard, or {@code Long.MAX_VALUE} if none would. */
    long nextDeadline() {
        return sessions.values().stream().mapToLong(Session::deadline).min().orElse(Long.MAX_VALUE);
    }
}
