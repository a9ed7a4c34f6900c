package dev.logwright.clients.internal.consumer;

/**
 * A place in a partition's log. An offset alone is not enough, since a log that has been cut can grow back past it.
 *
 * @param offset where to read next
 * @param leaderEpoch that of the batch last read, or -1 if it is not known
 */
public record Position(long offset, int leaderEpoch) {}
