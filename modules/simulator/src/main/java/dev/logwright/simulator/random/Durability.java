package dev.logwright.simulator.random;

/** What a run's cluster is set up to survive, and so what may be done to it. */
enum Durability {
    /** Kafka's way: no syncing, so only one broker at a time may lose power or its disk. */
    BY_REPLICATION("no syncing", ""),
    /** Any number may lose power at once. Still only one at a time may lose its disk. */
    BY_SYNCING("a sync before every acknowledgement", "log.flush.interval.messages=1"),
    /** Anything goes, and only the invariants that always hold are checked. */
    NONE("unclean elections", "unclean.leader.election.enable=true");

    final String description;
    final String settings;

    Durability(String description, String settings) {
        this.description = description;
        this.settings = settings;
    }
}
