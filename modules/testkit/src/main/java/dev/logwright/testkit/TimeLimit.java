package dev.logwright.testkit;

import java.time.Duration;

/** How long a test of a student's code may go without progress before it counts as stuck. */
public final class TimeLimit {
    private static final Duration DEFAULT = Duration.ofSeconds(10);

    private TimeLimit() {}

    /** Returns the seconds in the environment variable {@code LOGWRIGHT_TIMEOUT}, or ten when it is not set. */
    public static Duration value() {
        String chosen = System.getenv("LOGWRIGHT_TIMEOUT");
        if (chosen == null || chosen.isBlank()) {
            return DEFAULT;
        }
        if (!chosen.strip().matches("[1-9][0-9]{0,5}")) {
            throw new IllegalArgumentException(
                    "LOGWRIGHT_TIMEOUT must be a whole number of seconds, from 1 to 999999, not '" + chosen + "'");
        }
        return Duration.ofSeconds(Long.parseLong(chosen.strip()));
    }
}
