package dev.logwright.semantics.partition;

/**
 * A producer's latest marker in one partition.
 *
 * @param decidedAt its timestamp, which the coordinator makes higher for each transaction of a producer than for the last
 */
record Marked(long offset, long decidedAt, int coordinatorEpoch) {
    static final Marked NEVER = new Marked(-1, -1, -1);
}
