package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One partition's records on disk, from {@link #startOffset} up to {@link #endOffset}. Call it on the loop.
 *
 * <p>Whatever uses the disk may throw a {@link StorageException}, or fail its future with one. If the disk was merely
 * full, the log carries on. After damage or a failed sync it is offline, and refuses everything until it is opened
 * again.
 */
public final class Log {
    /** No limit on a batch's decompressed size: one that is in the log met the broker's limit on its way in. */
    static final int ALREADY_BOUNDED = Integer.MAX_VALUE;

    /** A key takes 32 bytes of the map, so this is 16 MiB. */
    private static final int KEYS_PER_PASS = 1 << 19;

    private final LogParts parts;
    private final Segments segments;
    private final Guard guard;
    private final LogReader reader;
    private final Trimmer trimmer;
    private final Truncation truncation;
    private final RecoveryReport recovery;

    /**
     * Counts the events that call off a compaction, which stops when it sees that the count has changed. It is atomic
     * because it is the one thing here that offloaded work looks at.
     */
    private final AtomicInteger interruptions = new AtomicInteger();

    private LogConfig config;
    private @Nullable CompletableFuture<Void> closing;

    Log(LogParts parts, LogConfig config, RecoveryReport recovery) {
        this.parts = parts;
        this.config = config;
        this.recovery = recovery;
        segments = parts.segments();
        guard = parts.guard();
        reader = new LogReader(segments, parts.leases());
        trimmer = new Trimmer(parts);
        truncation = new Truncation(parts);
    }

    /**
     * Gives a batch the next offsets and the leader's epoch, in its own buffer, and writes it. The batch must have been
     * validated.
     *
     * @throws IllegalStateException while a truncation is under way
     */
    public Appended append(RecordBatch batch, int leaderEpoch) {
        batch.stampBaseOffset(endOffset());
        batch.stampLeaderEpoch(leaderEpoch);
        return appendCopy(batch);
    }

    /** As {@link #append}, for a batch from another replica. It keeps its offsets, which must be the next. */
    public Appended appendCopy(RecordBatch batch) {
        checkOpen();
        if (truncation.isPending()) {
            throw new IllegalStateException("an append must wait until the truncation has finished");
        }
        if (batch.baseOffset() != endOffset()) {
            throw new IllegalArgumentException(
                    "a batch at offset " + batch.baseOffset() + " cannot follow a log that ends at " + endOffset());
        }
        long now = parts.now();
        if (mustRoll(batch.header(), now)) {
            parts.roll();
            trimmer.dropSegmentsBeforeStart();
        }
        Segment active = segments.active();
        int position = active.summary().size();
        parts.flusher().willWrite(active);
        guard.run(() -> active.append(batch, config.indexIntervalBytes(), now));
        reader.bookmark(active, batch.baseOffset(), position);
        parts.checkpointer().appended(batch.sizeInBytes());
        return new Appended(batch.baseOffset(), parts.flusher().appended(batch.recordCount(), config));
    }

    /**
     * Returns whole batches of one segment: from the first whose last offset is at least {@code offset}, and only those
     * whose last offset is below {@code upperBound}. Release the result.
     *
     * @param upperBound the first offset that this reader may not see; {@link #endOffset} lets it see everything
     * @param atLeastOneBatch lets the first batch exceed {@code maxBytes}, so that a consumer is never stuck behind it
     * @throws IllegalArgumentException unless the offset is from the start offset to the end offset
     */
    public Chunk read(long offset, long upperBound, int maxBytes, boolean atLeastOneBatch) {
        return guard.call(() -> reader.read(offset, upperBound, maxBytes, atLeastOneBatch));
    }

    /** Returns how many bytes successive reads would give, counting no further than {@code enough}. */
    public int bytesAvailable(long offset, long upperBound, int enough) {
        return guard.call(() -> reader.bytesAvailable(offset, upperBound, enough));
    }

    /** Returns the header of the batch with which a read from {@code offset} would begin, if there is one. */
    public Optional<BatchHeader> headerFrom(long offset) {
        return headersFrom(offset, 1).stream().findFirst();
    }

    /** As {@link #headerFrom}, with those that follow in the same segment: no more than {@code most} in all. */
    public List<BatchHeader> headersFrom(long offset, int most) {
        return guard.call(() -> reader.headersFrom(offset, most));
    }

    /** Returns the first record whose timestamp is at least the given one, which is not negative. */
    public Optional<TimestampedOffset> offsetForTime(long timestamp) {
        return guard.call(() -> reader.offsetForTime(timestamp));
    }

    /** Returns the first offset that may be read. A log that could not be opened says 0, as it does for its end. */
    public long startOffset() {
        return segments.startOffset();
    }

    /** Returns the offset that the next record will get. */
    public long endOffset() {
        return segments.endOffset();
    }

    /** Returns the offset before which every record that can be read has had its key's older values removed. */
    public long cleanedOffset() {
        return Math.max(startOffset(), parts.checkpointer().cleaned().offset());
    }

    /** Returns the size of all the segments, without their indexes. */
    public long sizeInBytes() {
        return segments.summaries().stream().mapToLong(SegmentSummary::size).sum();
    }

    /** Completes when everything appended so far would survive a loss of power. */
    public CompletableFuture<Void> flush() {
        return parts.flusher().flush();
    }

    /** As {@link #flush}, if the settings hold any acknowledgement back for a sync. Otherwise it is complete at once. */
    public CompletableFuture<Void> flushIfPromised() {
        return config.flushMessages() == Long.MAX_VALUE ? completedFuture(null) : flush();
    }

    /** Returns the {@link Notes} that were last saved, if they are there and sound. */
    public Optional<String> notes() {
        return parts.notes().read();
    }

    /** From now on, saves what {@code source} gives with each checkpoint, and before any record is deleted. */
    public void keepNotes(Supplier<String> source) {
        parts.notes().takeFrom(source);
    }

    /** Saves the notes now, unless the disk is full. */
    public CompletableFuture<Void> saveNotes() {
        return parts.chore(parts.notes()::syncAndSave);
    }

    /** Moves the start offset forward to {@code offset}, or to the end if that comes first, and does so durably. */
    public CompletableFuture<Void> deleteRecordsBefore(long offset) {
        return trimmer.deleteBefore(offset);
    }

    /** Deletes the segments that the retention settings no longer keep, but no offset from {@code upperBound} on. */
    public CompletableFuture<Void> applyRetention(long upperBound) {
        // A log that is only compacted must not keep its caller waiting behind the cleaner.
        return config.cleanupPolicy().deletes()
                ? trimmer.applyRetention(this::config, upperBound)
                : completedFuture(null);
    }

    /** Compacts the closed segments, if the settings call for it. Closing or truncating the log ends this early. */
    public CompletableFuture<Void> compact(CleanerPolicy policy) {
        return compact(policy, KEYS_PER_PASS);
    }

    CompletableFuture<Void> compact(CleanerPolicy policy, int keysPerPass) {
        if (!config.cleanupPolicy().compacts() || closing != null || truncation.isPending()) {
            return completedFuture(null);
        }
        int before = interruptions.get();
        return new Cleaner(parts, config, policy, () -> interruptions.get() != before, keysPerPass).run();
    }

    /**
     * Durably removes every batch that has an offset from {@code offset} on, and revokes all regions. The end moves back
     * to that offset, or to the start of a batch that straddles it, but never before the start offset. Do not append
     * until the future has completed.
     */
    public CompletableFuture<Void> truncateTo(long offset) {
        interruptions.incrementAndGet();
        return truncation.to(offset);
    }

    /** Durably removes every batch, and makes {@code offset} both start and end. Otherwise as {@link #truncateTo}. */
    public CompletableFuture<Void> startAgainAt(long offset) {
        interruptions.incrementAndGet();
        return truncation.startAgainAt(offset);
    }

    public LogConfig config() {
        return config;
    }

    /** Changes the settings. A compaction that began under the old ones is called off. */
    public void reconfigure(LogConfig newConfig) {
        boolean newDeadline = newConfig.flushMs() != config.flushMs();
        if (!newConfig.equals(config)) {
            interruptions.incrementAndGet();
        }
        config = newConfig;
        if (newDeadline) {
            parts.flusher().restartTimer(config);
        }
    }

    public RecoveryReport recoveryReport() {
        return recovery;
    }

    /** Takes the log offline for damage that a reader has found in it, and throws a {@link StorageException}. */
    public void failAsDamaged(String problem) {
        throw guard.failed(new IOException(problem));
    }

    /** Returns why the log is offline, or nothing if it is not. */
    public Optional<String> offlineReason() {
        return guard.offlineReason();
    }

    /** Syncs the log and writes a checkpoint, so that the next recovery has nothing to read. It may be called again. */
    public CompletableFuture<Void> close() {
        if (closing == null) {
            interruptions.incrementAndGet();
            closing = parts.close();
        }
        return closing.copy();
    }

    /** Closes the log without saving anything, because it is about to be deleted. */
    CompletableFuture<Void> abandon() {
        guard.close();
        return close();
    }

    boolean isUsable() {
        return closing == null && guard.isOpen();
    }

    private void checkOpen() {
        guard.check();
        if (closing != null) {
            throw new StorageException(Disks.name(parts.directory()) + " is closed");
        }
    }

    private boolean mustRoll(BatchHeader batch, long now) {
        return SegmentLayout.mustRoll(
                segments.active().summary(),
                batch.sizeInBytes(),
                batch.lastOffset(),
                SegmentSummary.timestampOf(batch, now),
                config.segmentBytes(),
                config.rollMs());
    }
}
