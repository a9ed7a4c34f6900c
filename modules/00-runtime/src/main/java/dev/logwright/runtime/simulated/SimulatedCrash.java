package dev.logwright.runtime.simulated;

/**
 * The process died here, as {@link DiskFaults#crashAfter} arranged. It is an error and not an exception because a dead
 * process handles nothing.
 */
public final class SimulatedCrash extends Error {
    SimulatedCrash(String where) {
        super("the process died at " + where);
    }
}
