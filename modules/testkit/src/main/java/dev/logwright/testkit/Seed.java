package dev.logwright.testkit;

/** The one seed behind every test's random choices, so that a failure happens again on the next run. */
public final class Seed {
    private static final long DEFAULT = 2011;

    private Seed() {}

    /** Returns the system property {@code logwright.seed}, or a fixed number when it is not set. */
    public static long value() {
        String chosen = System.getProperty("logwright.seed");
        try {
            return chosen == null ? DEFAULT : Long.parseLong(chosen);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("logwright.seed must be a whole number, not '" + chosen + "'", e);
        }
    }
}
