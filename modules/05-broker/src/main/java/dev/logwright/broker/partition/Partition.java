package dev.logwright.broker.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.settings.TopicConfig;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.Appended;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.Log;
import dev.logwright.storage.TimestampedOffset;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch.AbortedTransaction;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** This broker's replica of one partition. Whatever it cannot do, it says with a {@link Refusal}. */
public final class Partition {
    private static final int NOT_LEADING = -1;

    private final TopicPartition id;
    private final UUID topicId;
    private final Log log;
    private final PartitionRules rules;
    private final Waits waits;
    private TopicConfig config;
    private int leaderEpoch = NOT_LEADING;

    /** The gate may take its time, and batches must still reach the log in the order in which they came. */
    private CompletableFuture<?> previousAppend = completedFuture(null);

    Partition(TopicPartition id, UUID topicId, Log log, TopicConfig config, PartitionRules rules, Waits waits) {
        this.id = id;
        this.topicId = topicId;
        this.log = log;
        this.config = config;
        this.rules = rules;
        this.waits = waits;
        // The log saves what is known of its producers. Only the committed part, which no truncation can make untrue.
        log.keepNotes(() -> rules.producers().asOf(rules.replication().highWatermark()));
    }

    /**
     * Appends a validated batch, and gives its base offset once it may be acknowledged. At acks=all that means waiting,
     * for up to {@code timeoutMillis}, until the high watermark has passed it.
     */
    public CompletableFuture<Long> append(AppendGate.Offer offer, long timeoutMillis) {
        RecordBatch batch = offer.batch();
        int epoch = leaderEpoch;
        int records = batch.recordCount();
        CompletableFuture<Appended> written = previousAppend
                .thenCompose(turn -> rules.gate().admit(offer))
                .thenApply(duplicate -> write(batch, duplicate, epoch));
        previousAppend = written.handle((appended, failure) -> null);
        return written.thenCompose(appended -> Storage.start(appended::acknowledgeable)
                .thenCompose(durable -> {
                    requireStillLeading(epoch);
                    long end = appended.baseOffset() + records;
                    rules.replication().leaderHas(end);
                    waits.changed(id);
                    return offer.acksAll() ? replicated(end, epoch, timeoutMillis) : completedFuture(null);
                })
                .thenApply(safe -> appended.baseOffset()));
    }

    /** Returns the offset below which the replicas have committed every record. */
    public long highWatermark() {
        return rules.replication().highWatermark();
    }

    /** Returns the high watermark, or the start of the oldest transaction that is still open below it. */
    public long lastStableOffset() {
        return rules.producers().lastStableOffset(highWatermark());
    }

    /**
     * Returns the offset at which a consumer must stop.
     *
     * @param readCommitted here and below, whether it has asked for {@code read_committed}. That is about chapter 10's
     *     transactions: no consumer reads what the replicas have not committed
     */
    public long visibleEnd(boolean readCommitted) {
        return readCommitted ? lastStableOffset() : highWatermark();
    }

    /** Whether everything that any earlier leader acknowledged is below this one's high watermark yet. */
    public boolean knowsWhatIsCommitted() {
        return rules.replication().knowsWhatIsCommitted();
    }

    /** Returns whole batches for a consumer, as {@link Log#read} does. Release the result. */
    public Chunk read(long offset, boolean readCommitted, int maxBytes, boolean atLeastOneBatch) {
        if (isBeingDeleted(offset)) {
            return Chunk.EMPTY;
        }
        requireInLog(offset);
        return Storage.call(() -> log.read(offset, readLimit(offset, readCommitted), maxBytes, atLeastOneBatch));
    }

    /** Returns how many bytes a consumer could read from {@code offset}, counting no further than {@code enough}. */
    public int bytesAvailable(long offset, boolean readCommitted, int enough) {
        if (isBeingDeleted(offset)) {
            return 0;
        }
        requireInLog(offset);
        return Storage.call(() -> log.bytesAvailable(offset, visibleEnd(readCommitted), enough));
    }

    /** Returns the transactions that a consumer must skip in a {@link #read} from this offset. */
    public List<AbortedTransaction> abortedFrom(long offset) {
        return rules.producers().aborted(offset, readLimit(offset, true));
    }

    /** Finds the first record at or after a time, unless a consumer may not see it yet. */
    public Optional<TimestampedOffset> offsetForTime(long timestamp, boolean readCommitted) {
        return Storage.call(() -> log.offsetForTime(timestamp))
                .filter(found -> found.offset() < visibleEnd(readCommitted));
    }

    /** Durably moves the start of the log forward, waits until no election can undo that, and gives where it is. */
    public CompletableFuture<Long> deleteRecordsBefore(long offset, long timeoutMillis) {
        if (!config.log().cleanupPolicy().deletes()) {
            throw new Refusal(ErrorCode.POLICY_VIOLATION, "the cleanup.policy of " + id + " does not include delete");
        }
        if (offset < 0 || offset > highWatermark()) {
            throw new Refusal(ErrorCode.OFFSET_OUT_OF_RANGE, id + " has no offset " + offset);
        }
        int epoch = leaderEpoch;
        return Storage.start(() -> log.deleteRecordsBefore(offset))
                .thenRun(() -> waits.changed(id))
                .thenCompose(announced -> awaitReplicas(
                        epoch, timeoutMillis, () -> rules.replication().followersStartAtOrAfter(offset)))
                .thenApply(everywhere -> startOffset());
    }

    public TopicPartition id() {
        return id;
    }

    public UUID topicId() {
        return topicId;
    }

    /** The log itself, for looking at. Only this partition and its rules may change it. */
    public Log log() {
        return log;
    }

    public long startOffset() {
        return log.startOffset();
    }

    public int leaderEpoch() {
        return leaderEpoch;
    }

    /** As {@link Replication#epochStarts}. */
    public SortedMap<Integer, Long> epochStarts(int most) {
        return rules.replication().epochStarts(most);
    }

    public TopicConfig config() {
        return config;
    }

    public boolean isLeading() {
        return leaderEpoch != NOT_LEADING;
    }

    Optional<String> offlineReason() {
        return log.offlineReason();
    }

    /** An old role ends at once. A new one begins when the work of the old has finished. */
    CompletableFuture<Void> update(TopicConfig newConfig, Placement placement, int self) {
        config = newConfig;
        log.reconfigure(newConfig.log());
        int epoch = placement.leader() == self ? placement.leaderEpoch() : NOT_LEADING;
        if (epoch != leaderEpoch) {
            lead(NOT_LEADING);
        }
        Replication replication = rules.replication();
        return replication.place(placement).thenRun(() -> lead(replication.declinesToLead() ? NOT_LEADING : epoch));
    }

    void resign() {
        lead(NOT_LEADING);
        rules.replication().end();
        rules.producers().end();
    }

    CompletableFuture<Void> applyRetention() {
        return Storage.start(() -> log.applyRetention(highWatermark()));
    }

    CompletableFuture<Void> compact() {
        if (!config.log().cleanupPolicy().compacts()) {
            return completedFuture(null);
        }
        CleanerPolicy policy = rules.producers().restrict(rules.cleanerPolicy());
        return Storage.start(() -> log.compact(policy));
    }

    private long readLimit(long offset, boolean readCommitted) {
        return readCommitted ? rules.producers().readLimit(offset, lastStableOffset()) : highWatermark();
    }

    private void lead(int epoch) {
        leaderEpoch = epoch;
        waits.changed(id);
    }

    private Appended write(RecordBatch batch, OptionalLong duplicate, int epoch) {
        requireStillLeading(epoch);
        if (duplicate.isPresent()) {
            // The first copy may still be waiting for its sync.
            return new Appended(duplicate.getAsLong(), log.flushIfPromised());
        }
        Appended appended = Storage.call(() -> log.append(batch, epoch));
        rules.derived().forEach(state -> state.appended(batch));
        // Followers can copy it while the leader is still syncing.
        waits.changed(id);
        return appended;
    }

    private CompletableFuture<Void> replicated(long end, int epoch, long timeoutMillis) {
        Replication replication = rules.replication();
        return awaitReplicas(
                        epoch, timeoutMillis, () -> replication.verdict(end).isPresent())
                .thenRun(() -> {
                    ErrorCode verdict = replication.verdict(end).orElseThrow();
                    if (verdict != ErrorCode.NONE) {
                        throw new Refusal(verdict, "too few replicas of " + id + " are left in sync");
                    }
                });
    }

    private CompletableFuture<Void> awaitReplicas(int epoch, long timeoutMillis, BooleanSupplier haveAnswered) {
        return waits.await(List.of(id), timeoutMillis, () -> leaderEpoch != epoch || haveAnswered.getAsBoolean())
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

    /**
     * A departure from Kafka: a consumer waits while its offset is gone here, but not from every replica that could lead
     * next. Told that it is out of range, it might ask the next leader for the earliest offset, and so go back.
     */
    private boolean isBeingDeleted(long offset) {
        return offset >= 0 && offset < log.startOffset() && !rules.replication().followersStartAtOrAfter(offset + 1);
    }

    private void requireInLog(long offset) {
        if (offset < log.startOffset() || offset > log.endOffset()) {
            throw new Refusal(ErrorCode.OFFSET_OUT_OF_RANGE, id + " has no offset " + offset);
        }
    }
}
