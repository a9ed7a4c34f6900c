package dev.logwright.storage;

/**
 * A log's settings, with the meanings that Kafka gives to the topic settings of the same names.
 *
 * @param segmentBytes a batch that would take the active segment past this size begins a new one
 * @param segmentMs so does a batch whose timestamp is more than this after that of the segment's first batch
 * @param indexIntervalBytes how much of a segment may go by between two index entries
 * @param retentionMs a segment is deleted once its newest record is older than this; negative for never
 * @param retentionBytes the oldest segment is deleted if this much remains without it; negative for no limit
 * @param deleteRetentionMs how long a tombstone stays after compaction first reaches it
 * @param minCleanableDirtyRatio compaction waits until more than this share of the bytes is new to it
 * @param minCompactionLagMs compaction leaves alone any segment with a record younger than this
 * @param maxCompactionLagMs compaction begins, whatever the share, once a segment that is new to it began this long ago
 * @param flushMessages the append that brings the unsynced records to this number is acknowledged only after a sync
 * @param flushMs a sync begins at most this long after an append
 */
public record LogConfig(
        int segmentBytes,
        long segmentMs,
        int indexIntervalBytes,
        long retentionMs,
        long retentionBytes,
        CleanupPolicy cleanupPolicy,
        long deleteRetentionMs,
        double minCleanableDirtyRatio,
        long minCompactionLagMs,
        long maxCompactionLagMs,
        long flushMessages,
        long flushMs) {

    private static final long DAY = 86_400_000;

    /** Kafka's defaults. They leave syncing to the operating system, and durability to replication. */
    public static final LogConfig DEFAULT = new LogConfig(
            /* segmentBytes= */ 1 << 30,
            /* segmentMs= */ 7 * DAY,
            /* indexIntervalBytes= */ 4096,
            /* retentionMs= */ 7 * DAY,
            /* retentionBytes= */ -1,
            CleanupPolicy.DELETE,
            /* deleteRetentionMs= */ DAY,
            /* minCleanableDirtyRatio= */ 0.5,
            /* minCompactionLagMs= */ 0,
            /* maxCompactionLagMs= */ Long.MAX_VALUE,
            /* flushMessages= */ Long.MAX_VALUE,
            /* flushMs= */ Long.MAX_VALUE);

    public LogConfig {
        requireAtLeast(1, "segment.bytes", segmentBytes);
        requireAtLeast(1, "segment.ms", segmentMs);
        requireAtLeast(0, "index.interval.bytes", indexIntervalBytes);
        requireAtLeast(0, "delete.retention.ms", deleteRetentionMs);
        requireAtLeast(0, "min.compaction.lag.ms", minCompactionLagMs);
        requireAtLeast(1, "max.compaction.lag.ms", maxCompactionLagMs);
        requireAtLeast(1, "flush.messages", flushMessages);
        requireAtLeast(0, "flush.ms", flushMs);
        if (!(minCleanableDirtyRatio >= 0 && minCleanableDirtyRatio <= 1)) {
            throw new IllegalArgumentException(
                    "min.cleanable.dirty.ratio must be from 0 to 1, not " + minCleanableDirtyRatio);
        }
    }

    /** Returns these settings with another {@code segment.bytes}, {@code segment.ms} and {@code index.interval.bytes}. */
    public LogConfig withSegments(int bytes, long ms, int indexInterval) {
        return new LogConfig(
                bytes,
                ms,
                indexInterval,
                retentionMs,
                retentionBytes,
                cleanupPolicy,
                deleteRetentionMs,
                minCleanableDirtyRatio,
                minCompactionLagMs,
                maxCompactionLagMs,
                flushMessages,
                flushMs);
    }

    /** Returns these settings with another {@code retention.ms} and {@code retention.bytes}. */
    public LogConfig withRetention(long ms, long bytes) {
        return new LogConfig(
                segmentBytes,
                segmentMs,
                indexIntervalBytes,
                ms,
                bytes,
                cleanupPolicy,
                deleteRetentionMs,
                minCleanableDirtyRatio,
                minCompactionLagMs,
                maxCompactionLagMs,
                flushMessages,
                flushMs);
    }

    /** Returns these settings with another {@code cleanup.policy}, and the three settings of compaction. */
    public LogConfig withCleanup(CleanupPolicy policy, long tombstoneMs, double dirtyRatio, long lagMs) {
        return new LogConfig(
                segmentBytes,
                segmentMs,
                indexIntervalBytes,
                retentionMs,
                retentionBytes,
                policy,
                tombstoneMs,
                dirtyRatio,
                lagMs,
                maxCompactionLagMs,
                flushMessages,
                flushMs);
    }

    /** Returns these settings with another {@code flush.messages} and {@code flush.ms}. */
    public LogConfig withFlush(long messages, long ms) {
        return new LogConfig(
                segmentBytes,
                segmentMs,
                indexIntervalBytes,
                retentionMs,
                retentionBytes,
                cleanupPolicy,
                deleteRetentionMs,
                minCleanableDirtyRatio,
                minCompactionLagMs,
                maxCompactionLagMs,
                messages,
                ms);
    }

    /** The active segment is never compacted, so it must roll before its records are overdue. */
    long rollMs() {
        return cleanupPolicy.compacts() ? Math.min(segmentMs, maxCompactionLagMs) : segmentMs;
    }

    /** Returns {@code delete.retention.ms} after {@code now}, or the largest long if that sum would overflow. */
    long deleteHorizonFrom(long now) {
        return now + Math.min(deleteRetentionMs, Long.MAX_VALUE - now);
    }

    private static void requireAtLeast(long least, String name, long value) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
        }
    }
}
