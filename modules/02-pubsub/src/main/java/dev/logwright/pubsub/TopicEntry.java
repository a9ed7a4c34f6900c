package dev.logwright.pubsub;

/** A message and its place in a topic. Each partition counts its own offsets, so it takes both numbers to name one. */
public record TopicEntry(int partition, long offset, Message message) {}
