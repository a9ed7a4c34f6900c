package dev.logwright.cli.tools.consume;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** Says when to stop: after so many records, after so long without one, or when told to. */
final class Limits {
    private final long maxRecords;
    private final long maxQuietMillis;
    private long count;

    /** Joining a group takes seconds, during which silence means nothing, so the clock starts only after that. */
    private OptionalLong quietSince = OptionalLong.empty();

    private volatile boolean stopped;

    /** Either may be -1, for no limit. */
    Limits(long maxRecords, long maxQuietMillis) {
        this.maxRecords = maxRecords < 0 ? Long.MAX_VALUE : maxRecords;
        this.maxQuietMillis = maxQuietMillis < 0 ? Long.MAX_VALUE : maxQuietMillis;
    }

    /** Starts to count quiet time afresh. */
    void begin() {
        quietSince = OptionalLong.of(now());
    }

    void countOne() {
        count++;
    }

    /** Any thread may call this. */
    void stop() {
        stopped = true;
    }

    long count() {
        return count;
    }

    boolean wantsMore() {
        return !stopped && count < maxRecords;
    }

    boolean isQuietTooLong() {
        return quietSince.isPresent() && now() - quietSince.getAsLong() >= maxQuietMillis;
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
