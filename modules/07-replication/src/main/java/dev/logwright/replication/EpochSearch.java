package dev.logwright.replication;

import dev.logwright.storage.Log;
import dev.logwright.storage.record.BatchHeader;
import java.util.Optional;

/**
 * Reads a log's epochs from its batches. They never fall, so a binary search finds each in a few reads, and there is no
 * file of them that a crash could leave out of step with the log.
 */
final class EpochSearch {
    private EpochSearch() {}

    static LeaderEpochs in(Log log) {
        var epochs = new LeaderEpochs();
        Optional<BatchHeader> first = log.headerFrom(log.startOffset());
        while (first.isPresent()) {
            requireInOrder(log, epochs, first.get());
            epochs.appended(first.get().leaderEpoch(), first.get().baseOffset());
            first = firstOfNextEpoch(log, first.get());
        }
        return epochs;
    }

    /** No checksum covers an epoch, so a disk can make one fall. That takes this log offline, and spares the broker. */
    static void requireInOrder(Log log, LeaderEpochs before, BatchHeader batch) {
        if (batch.leaderEpoch() < before.latest()) {
            log.failAsDamaged("the leader epoch falls from " + before.latest() + " to " + batch.leaderEpoch()
                    + " at offset " + batch.baseOffset());
        }
    }

    private static Optional<BatchHeader> firstOfNextEpoch(Log log, BatchHeader known) {
        long low = known.nextOffset();
        long high = log.endOffset();
        // Most often there is no later epoch, and a look at the last batch settles it.
        long probe = high - 1;
        while (low < high) {
            Optional<BatchHeader> found = log.headerFrom(probe);
            if (found.isPresent() && found.get().leaderEpoch() == known.leaderEpoch()) {
                low = found.get().nextOffset();
            } else {
                high = probe;
            }
            probe = low + (high - low) / 2;
        }
        return log.headerFrom(low);
    }
}
