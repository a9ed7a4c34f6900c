package dev.logwright.replication;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Where in one log each leader epoch begins. An epoch in which nothing was written is not among them. */
final class LeaderEpochs {
    private final NavigableMap<Integer, Long> startByEpoch = new TreeMap<>();

    /**
     * Takes note of a batch that was appended. The first batch of an epoch begins it; later ones change nothing.
     *
     * @throws IllegalArgumentException if the epoch is lower than the {@link #latest}
     */
    void appended(int epoch, long baseOffset) {
        if (epoch < latest()) {
            throw new IllegalArgumentException("a batch of epoch " + epoch + " cannot follow one of " + latest());
        }
        startByEpoch.putIfAbsent(epoch, baseOffset);
    }

    /** Returns the epoch of the last batch, or {@link EpochEnd#NO_EPOCH}. */
    int latest() {
        return startByEpoch.isEmpty() ? EpochEnd.NO_EPOCH : startByEpoch.lastKey();
    }

    /**
     * Returns the latest epoch in the log that is not above {@code epoch}, and where it ends: at the start of the next,
     * or at {@code logEnd} if it is the last. Returns nothing if the log has no such epoch.
     */
    Optional<EpochEnd> endOf(int epoch, long logEnd) {
        Map.Entry<Integer, Long> next = startByEpoch.higherEntry(epoch);
        return Optional.ofNullable(startByEpoch.floorKey(epoch))
                .map(found -> new EpochEnd(found, next == null ? logEnd : next.getValue()));
    }

    /**
     * The log has lost records at either end, or none, and now runs from {@code logStart} up to {@code logEnd}. Forgets
     * every epoch that has no offset left in that range.
     */
    void retain(long logStart, long logEnd) {
        while (!startByEpoch.isEmpty()
                && Math.max(logStart, startByEpoch.lastEntry().getValue()) >= logEnd) {
            startByEpoch.pollLastEntry();
        }
        while (startByEpoch.size() > 1
                && startByEpoch.higherEntry(startByEpoch.firstKey()).getValue() <= logStart) {
            startByEpoch.pollFirstEntry();
        }
    }
}
