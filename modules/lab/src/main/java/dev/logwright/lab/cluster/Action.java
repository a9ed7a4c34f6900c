package dev.logwright.lab.cluster;

/** What can be done to a broker of a running lab, or to its ZooKeeper. */
public enum Action {
    /** Ends it with no warning. */
    KILL,
    /** Shuts it down cleanly. A broker first hands over what it leads. */
    STOP,
    /** Starts it again on its data. */
    START,
    /** Freezes it, as a long garbage collection would. */
    PAUSE,
    RESUME,
    /** Cuts it off from the rest of the cluster. Clients still reach it. */
    ISOLATE,
    HEAL
}
