package dev.logwright.coordination.controller;

/**
 * A broker that could take a replica, and how much it has already.
 *
 * @param rack empty if it has none, so that all such brokers count as one rack
 * @param topicLeaders how many partitions of the topic being placed have it as their first replica
 * @param topicReplicas how many have a replica on it, first or not
 * @param allLeaders as {@code topicLeaders}, over all topics
 * @param allReplicas as {@code topicReplicas}, over all topics
 */
record BrokerLoad(int id, String rack, int topicLeaders, int topicReplicas, int allLeaders, int allReplicas) {}
