package dev.logwright.broker.handler;

/**
 * What clients may do to topics, and what they get when they leave the details to the broker.
 *
 * @param autoCreate whether asking for an unknown topic's metadata makes it
 */
public record TopicPolicy(boolean autoCreate, boolean allowDelete, int partitions, int replicationFactor) {}
