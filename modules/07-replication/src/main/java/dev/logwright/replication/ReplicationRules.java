package dev.logwright.replication;

/**
 * The broker's settings that bear on replication.
 *
 * @param maxLagMillis how long a follower may stay behind and still count as in sync
 * @param fetchWaitMillis how long a leader holds a fetch for which it has nothing
 * @param fetchMaxBytes for one partition in one fetch
 * @param timeoutMillis how long a follower waits for an answer, beyond that, before it connects again
 */
public record ReplicationRules(long maxLagMillis, int fetchWaitMillis, int fetchMaxBytes, int timeoutMillis) {}
