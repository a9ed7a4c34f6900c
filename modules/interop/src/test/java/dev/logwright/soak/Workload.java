package dev.logwright.soak;

import java.time.Duration;

/**
 * Something that clients do all through a soak. Every fault ends well within the clients' own timeouts, so an exception
 * that reaches the application fails the soak.
 */
interface Workload {
    /** Returns the rest between two steps. */
    Duration rest();

    void step() throws Exception;

    /** Checks the outcome, after the last step and in a healthy cluster, and returns a line about what was done. */
    String verify() throws Exception;
}
