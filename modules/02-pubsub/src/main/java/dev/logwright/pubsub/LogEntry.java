package dev.logwright.pubsub;

/** A message and its place in one log. */
public record LogEntry(long offset, Message message) {}
