package dev.logwright.clients.internal.producer;

import dev.logwright.wire.ErrorCode;

/**
 * The attempts to deliver one batch: when the next may be made, when to give up, and what can then be said about the
 * batch. It does no I/O and reads no clock.
 */
final class Delivery {
    private final long deadline;
    private final int retries;
    private final long backoffMillis;
    private final long maxBackoffMillis;

    private long failures;
    private long pause;
    private long nextAttemptAt = Long.MIN_VALUE;
    private boolean inFlight;
    private boolean unexplained;

    /**
     * A delivery of which no attempt has been made.
     *
     * @param retries how many attempts may follow the first
     * @param backoffMillis the pause after the first failure, at least 1. Each later one is twice the last
     * @param maxBackoffMillis the longest pause, no less than the first
     */
    Delivery(long deadline, int retries, long backoffMillis, long maxBackoffMillis) {
        this.deadline = deadline;
        this.retries = retries;
        this.backoffMillis = backoffMillis;
        this.maxBackoffMillis = maxBackoffMillis;
    }

    /** The time from which the batch is expired, even in the middle of an attempt. Nothing moves it. */
    long deadline() {
        return deadline;
    }

    /**
     * Returns when the batch may next be sent: {@code Long.MIN_VALUE} before the first attempt, and {@code
     * Long.MAX_VALUE} during one, after giving up, or if the pause does not end before the deadline.
     */
    long nextAttemptAt() {
        return inFlight || nextAttemptAt >= deadline ? Long.MAX_VALUE : nextAttemptAt;
    }

    /** An attempt begins. */
    void sent() {
        inFlight = true;
    }

    /**
     * The attempt has failed. Returns false to give up, because the error is not {@linkplain ErrorCode#isRetriable
     * retriable} or the retries are used up. Otherwise the batch waits, for its next attempt or for its deadline.
     */
    boolean failed(ErrorCode error, long now) {
        inFlight = false;
        unexplained |= !provesUnwritten(error);
        failures++;
        pause = failures == 1 ? backoffMillis : Math.min(2 * pause, maxBackoffMillis);
        boolean again = error.isRetriable() && failures <= retries;
        nextAttemptAt = again ? now + pause : Long.MAX_VALUE;
        return again;
    }

    /**
     * Returns whether the batch may be in the log: an attempt is under way, or any attempt so far ended with an error
     * that does not {@linkplain #provesUnwritten prove} otherwise.
     */
    boolean isInDoubt() {
        return inFlight || unexplained;
    }

    /**
     * Whether a broker gives this error only before it appends. "Not the leader" is no proof, since that is also what a
     * leader says when it is replaced while it waits for its followers.
     */
    static boolean provesUnwritten(ErrorCode error) {
        return switch (error) {
            case NOT_ENOUGH_REPLICAS, CORRUPT_MESSAGE -> true;
            case UNKNOWN_SERVER_ERROR -> false;
            default -> !error.isRetriable();
        };
    }
}
