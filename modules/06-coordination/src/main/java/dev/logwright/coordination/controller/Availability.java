package dev.logwright.coordination.controller;

import java.util.List;

/**
 * Which replicas of one partition could serve it now.
 *
 * @param running those whose broker is alive and whose log works
 * @param leaving those of them whose broker has begun to shut down
 */
record Availability(List<Integer> running, List<Integer> leaving) {
    /** Whether a replica is running, and is not about to stop. */
    boolean isStaying(int broker) {
        return running.contains(broker) && !leaving.contains(broker);
    }
}
