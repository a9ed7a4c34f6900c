package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/**
 * Decides, over one pass of compaction, when transaction markers may go. A marker must outlive every record of its
 * transaction, or they would seem to belong to the next. After that it is treated as a tombstone is, and for the same
 * reason: a reader may have seen the records and not yet the marker.
 */
final class MarkerRule {
    private final Set<Long> producersWithRecordsLeft = new TreeSet<>();

    /** Takes note of what compaction has left of a batch that is no marker. */
    void noteWhatIsLeft(BatchHeader batch) {
        if (batch.isTransactional() && batch.recordCount() > 0) {
            producersWithRecordsLeft.add(batch.producerId());
        }
    }

    /**
     * Returns the delete horizon that a marker is to have: none for as long as it is needed, and after that the one
     * that it has, or else {@code newHorizon}. Ask once for each marker, in the log's order.
     */
    OptionalLong horizon(BatchHeader marker, long newHorizon) {
        // The marker ends its producer's transaction, so the next begins with no records left.
        boolean needed = producersWithRecordsLeft.remove(marker.producerId());
        if (needed || marker.recordCount() == 0) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(marker.deleteHorizon().orElse(newHorizon));
    }
}
