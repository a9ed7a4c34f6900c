package dev.logwright.replication;

/** A leader epoch, and the offset that follows its last record in some log. */
record EpochEnd(int epoch, long endOffset) {
    /** In place of an epoch, for a log that has no batch. */
    static final int NO_EPOCH = -1;
}
