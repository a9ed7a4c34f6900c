package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.LogRecord;
import java.util.OptionalLong;

/**
 * Decides what compaction leaves. A <em>tombstone</em> is a record with a key and no value, which deletes that key. It
 * cannot go at once, or a consumer that has read the old value would never hear of the deletion. So its batch is first
 * given a <em>delete horizon</em>, and the tombstone stays until then.
 */
final class CompactionRule {
    private CompactionRule() {}

    /**
     * Tells whether a record stays. One with no key always does. Any other goes if {@code latest} knows of a later record
     * with its key, or if it is a tombstone and its batch has a horizon that is at or before {@code now}.
     */
    static boolean keeps(LogRecord record, LatestOffsets latest, OptionalLong horizon, long now) {
        throw new UnsupportedOperationException("not written yet: CompactionRule.keeps");
    }

    /**
     * Returns the horizon that a batch is to have after this pass. If it keeps no tombstone it has none. Otherwise one
     * that it has already stays as it is. It gets its first, {@code deleteRetentionMs} from now (or {@code
     * Long.MAX_VALUE}, if that is sooner), only when all of it is before {@code latest.end()}.
     */
    static OptionalLong horizon(
            BatchHeader batch, boolean keepsTombstone, LatestOffsets latest, long now, long deleteRetentionMs) {
        throw new UnsupportedOperationException("not written yet: CompactionRule.horizon");
    }
}
