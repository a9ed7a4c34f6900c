package dev.logwright.simulator.random;

/** What some clients do during a run. It begins when it is made, and starts nothing new once the scene is over. */
interface Workload {
    /** Whether all that it began has ended, so that the cluster can come to rest. */
    default boolean isIdle() {
        return true;
    }

    /** Makes its own last checks, on a cluster that has recovered. It may let time pass. */
    default void finish() {}
}
