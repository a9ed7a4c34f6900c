package dev.logwright.replication;

import java.util.Optional;

/** Where in one log each leader epoch begins. An epoch in which nothing was written is not among them. */
final class LeaderEpochs {
    // Add your own private fields and helper methods here.

    /**
     * Takes note of a batch that was appended. The first batch of an epoch begins it; later ones change nothing.
     *
     * @throws IllegalArgumentException if the epoch is lower than the {@link #latest}
     */
    void appended(int epoch, long baseOffset) {
        throw new UnsupportedOperationException("not written yet: LeaderEpochs.appended");
    }

    /** Returns the epoch of the last batch, or {@link EpochEnd#NO_EPOCH}. */
    int latest() {
        throw new UnsupportedOperationException("not written yet: LeaderEpochs.latest");
    }

    /**
     * Returns the latest epoch in the log that is not above {@code epoch}, and where it ends: at the start of the next,
     * or at {@code logEnd} if it is the last. Returns nothing if the log has no such epoch.
     */
    Optional<EpochEnd> endOf(int epoch, long logEnd) {
        throw new UnsupportedOperationException("not written yet: LeaderEpochs.endOf");
    }

    /**
     * The log has lost records at either end, or none, and now runs from {@code logStart} up to {@code logEnd}. Forgets
     * every epoch that has no offset left in that range.
     */
    void retain(long logStart, long logEnd) {
        throw new UnsupportedOperationException("not written yet: LeaderEpochs.retain");
    }
}
