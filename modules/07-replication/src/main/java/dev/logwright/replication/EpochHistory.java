package dev.logwright.replication;

import java.util.Optional;

/** One log, as much as is needed to compare it with another. */
interface EpochHistory {
    long startOffset();

    long endOffset();

    /** Returns the latest epoch in the log that is not above {@code epoch}, with its end, if there is one. */
    Optional<EpochEnd> endOf(int epoch);
}
