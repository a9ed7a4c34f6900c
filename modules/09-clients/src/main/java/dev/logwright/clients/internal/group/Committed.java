package dev.logwright.clients.internal.group;

/**
 * Where a group is to resume in a partition.
 *
 * @param leaderEpoch that of the record before the offset, or -1
 */
public record Committed(long offset, int leaderEpoch, String metadata) {}
