package dev.logwright.coordination.znode;

/** What brokers show each other, to prove that they can read the cluster's znodes. */
public record ClusterSecret(String secret) {}
