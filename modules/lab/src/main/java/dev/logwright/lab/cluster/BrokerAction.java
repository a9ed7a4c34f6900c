package dev.logwright.lab.cluster;

/** What can be done to one broker of a running lab. */
public enum BrokerAction {
    /** Ends it with no warning. */
    KILL,
    /** Shuts it down cleanly. */
    STOP,
    /** Starts it again on its data. */
    START
}
