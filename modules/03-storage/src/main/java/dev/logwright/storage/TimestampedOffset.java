package dev.logwright.storage;

/** A record that was found by its time, with the leader epoch of its batch. */
public record TimestampedOffset(long offset, long timestamp, int leaderEpoch) {}
