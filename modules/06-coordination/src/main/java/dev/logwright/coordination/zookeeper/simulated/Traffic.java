package dev.logwright.coordination.zookeeper.simulated;

/** What passes between a node and the ensemble, heartbeats aside. */
public enum Traffic {
    REQUESTS,
    REPLIES,
    /** What makes a watch's callback run. */
    EVENTS
}
