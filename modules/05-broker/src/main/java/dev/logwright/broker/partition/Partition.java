package dev.logwright.broker.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.settings.TopicConfig;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.Appended;
import dev.logwright.storage.Log;
import dev.logwright.storage.TimestampedOffset;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch.AbortedTransaction;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** This broker's replica of one partition. Whatever it cannot do, it says with a {@link Refusal}. */
public final class Partition {
    private static final int NOT_LEADING = -1;

    private final TopicPartition id;
    private final Log log;
    private final PartitionRules rules;
    private final Waits waits;
    private TopicConfig config;
    private int leaderEpoch = NOT_LEADING;

    /** The gate may take its time, and batches must still reach the log in the order in which they came. */
    private CompletableFuture<?> previousAppend = completedFuture(null);

    Partition(TopicPartition id, Log log, TopicConfig config, PartitionRules rules, Waits waits) {
        this.id = id;
        this.log = log;
        this.config = config;
        this.rules = rules;
        this.waits = waits;
    }

    /**
     * Appends a validated batch, and gives its base offset once it may be acknowledged.
     *
     * @param acksAll also wait, for up to {@code timeoutMillis}, until the high watermark has passed it
     */
    public CompletableFuture<Long> append(RecordBatch batch, boolean acksAll, long timeoutMillis) {
        int epoch = leaderEpoch;
        int records = batch.recordCount();
        CompletableFuture<Appended> written = previousAppend
                .thenCompose(turn -> rules.gate().admit(batch.header(), acksAll))
                .thenApply(duplicate -> write(batch, duplicate, epoch));
        previousAppend = written.handle((appended, failure) -> null);
        return written.thenCompose(appended -> Storage.start(appended::acknowledgeable)
                .thenCompose(durable -> {
                    long end = appended.baseOffset() + records;
                    rules.highWatermark().leaderHas(end);
                    waits.changed(id);
                    return acksAll ? replicated(end, epoch, timeoutMillis) : completedFuture(null);
                })
                .thenApply(safe -> appended.baseOffset()));
    }

    /** Returns the offset at which a consumer must stop. */
    public long visibleEnd(boolean committedOnly) {
        long highWatermark = rules.highWatermark().offset();
        return committedOnly ? rules.readView().lastStableOffset(highWatermark) : highWatermark;
    }

    /** Whether everything that any earlier leader acknowledged is below this one's {@link #visibleEnd} yet. */
    public boolean knowsWhatIsCommitted() {
        return rules.highWatermark().isCurrent();
    }

    /** Returns whole batches for a consumer, as {@link Log#read} does. Release the result. */
    public Chunk read(long offset, boolean committedOnly, int maxBytes, boolean atLeastOneBatch) {
        requireInLog(offset);
        return Storage.call(() -> log.read(offset, visibleEnd(committedOnly), maxBytes, atLeastOneBatch));
    }

    /** Returns how many bytes a consumer could read from {@code offset}, counting no further than {@code enough}. */
    public int bytesAvailable(long offset, boolean committedOnly, int enough) {
        requireInLog(offset);
        return Storage.call(() -> log.bytesAvailable(offset, visibleEnd(committedOnly), enough));
    }

    public List<AbortedTransaction> abortedFrom(long offset) {
        return rules.readView().aborted(offset, visibleEnd(true));
    }

    /** Finds the first record at or after a time, unless a consumer may not see it yet. */
    public Optional<TimestampedOffset> offsetForTime(long timestamp, boolean committedOnly) {
        return Storage.call(() -> log.offsetForTime(timestamp))
                .filter(found -> found.offset() < visibleEnd(committedOnly));
    }

    /** Durably moves the start of the log forward, and gives where it then is. */
    public CompletableFuture<Long> deleteRecordsBefore(long offset) {
        if (!config.log().cleanupPolicy().deletes()) {
            throw new Refusal(ErrorCode.POLICY_VIOLATION, "the cleanup.policy of " + id + " does not include delete");
        }
        if (offset < 0 || offset > visibleEnd(false)) {
            throw new Refusal(ErrorCode.OFFSET_OUT_OF_RANGE, id + " has no offset " + offset);
        }
        return Storage.start(() -> log.deleteRecordsBefore(offset)).thenApply(done -> startOffset());
    }

    public long startOffset() {
        return log.startOffset();
    }

    public int leaderEpoch() {
        return leaderEpoch;
    }

    public TopicConfig config() {
        return config;
    }

    boolean isLeading() {
        return leaderEpoch != NOT_LEADING;
    }

    Optional<String> offlineReason() {
        return log.offlineReason();
    }

    void update(TopicConfig newConfig, Placement placement, int self) {
        config = newConfig;
        log.reconfigure(newConfig.log());
        lead(placement.leader() == self ? placement.leaderEpoch() : NOT_LEADING);
    }

    void resign() {
        lead(NOT_LEADING);
    }

    CompletableFuture<Void> applyRetention() {
        return Storage.start(() -> log.applyRetention(visibleEnd(false)));
    }

    CompletableFuture<Void> compact() {
        return Storage.start(() -> log.compact(rules.cleanerPolicy()));
    }

    private void lead(int epoch) {
        if (epoch != leaderEpoch) {
            leaderEpoch = epoch;
            waits.changed(id);
        }
    }

    private Appended write(RecordBatch batch, OptionalLong duplicate, int epoch) {
        requireStillLeading(epoch);
        if (duplicate.isPresent()) {
            return new Appended(duplicate.getAsLong(), completedFuture(null));
        }
        Appended appended = Storage.call(() -> log.append(batch, epoch));
        rules.derived().forEach(state -> state.appended(batch));
        return appended;
    }

    private CompletableFuture<Void> replicated(long end, int epoch, long timeoutMillis) {
        return waits.await(List.of(id), timeoutMillis, () -> leaderEpoch != epoch || visibleEnd(false) >= end)
                .thenAccept(inTime -> {
                    requireStillLeading(epoch);
                    if (!inTime) {
                        throw new Refusal(ErrorCode.REQUEST_TIMED_OUT, "the replicas of " + id + " are not keeping up");
                    }
                });
    }

    private void requireStillLeading(int epoch) {
        if (leaderEpoch != epoch) {
            throw new Refusal(ErrorCode.NOT_LEADER_OR_FOLLOWER, "this broker no longer leads " + id);
        }
    }

    private void requireInLog(long offset) {
        if (offset < log.startOffset() || offset > log.endOffset()) {
            throw new Refusal(ErrorCode.OFFSET_OUT_OF_RANGE, id + " has no offset " + offset);
        }
    }
}
