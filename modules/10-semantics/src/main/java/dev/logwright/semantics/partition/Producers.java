package dev.logwright.semantics.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.Log;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch.AbortedTransaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * What one replica remembers of its producers and their transactions. A leader asks it to {@link #admit} each batch. It
 * learns only of those that have been {@link #appended}, on leaders and followers alike.
 */
final class Producers implements ProducerMemory {
    /** A fetch lists the aborted transactions among its records, and ends early to keep that list short. */
    private static final int MOST_ABORTED_IN_A_READ = 500;

    /** What compaction may do, as it stood at one moment. */
    private record Cleaning(
            long limit, long tombstoneLimit, Predicate<BatchHeader> kept, Predicate<BatchHeader> aborted)
            implements CleanerPolicy {
        @Override
        public boolean mustKeep(BatchHeader batch) {
            return kept.test(batch);
        }

        @Override
        public boolean isAborted(BatchHeader batch) {
            return aborted.test(batch);
        }
    }

    private final Environment environment;
    private final Log log;
    private final Census census;
    private final Doorman doorman;

    /** By id, the longest idle first. */
    private final Map<Long, ProducerState> known = new LinkedHashMap<>();

    private Transactions transactions = Transactions.none();

    Producers(Environment environment, Log log, Census census, Doorman doorman) {
        this.environment = environment;
        this.log = log;
        this.census = census;
        this.doorman = doorman;
    }

    @Override
    public CompletableFuture<OptionalLong> admit(Offer offer) {
        BatchHeader batch = offer.batch().header();
        try {
            if (batch.producerId() < 0 && batch.isTransactional()) {
                throw new Refusal(ErrorCode.INVALID_RECORD, "a transactional batch needs a producer id");
            }
            return batch.producerId() < 0
                    ? completedFuture(OptionalLong.empty())
                    : doorman.admit(offer, stateOf(batch), transactions());
        } catch (Refusal refusal) {
            return failedFuture(refusal);
        }
    }

    @Override
    public void appended(RecordBatch batch) {
        BatchHeader header = batch.header();
        if (!header.isControl()) {
            wrote(header);
            return;
        }
        // Compaction may have left only the header.
        batch.records().stream()
                .flatMap(record -> TransactionMarker.from(record).stream())
                .forEach(marker -> marked(header, marker));
    }

    @Override
    public CompletableFuture<Void> rebuild() {
        return new Replay(environment.loop(), log, this).run();
    }

    @Override
    public long lastStableOffset(long highWatermark) {
        return Math.max(log.startOffset(), transactions.lastStableOffset(highWatermark));
    }

    @Override
    public long readLimit(long from, long lastStableOffset) {
        List<Span> ahead = transactions().abortedFrom(from);
        return ahead.size() <= MOST_ABORTED_IN_A_READ
                ? lastStableOffset
                : Math.min(lastStableOffset, ahead.get(MOST_ABORTED_IN_A_READ).markerOffset());
    }

    @Override
    public List<AbortedTransaction> aborted(long from, long to) {
        return transactions().abortedFrom(from).stream()
                .filter(span -> span.firstOffset() < to)
                .map(span -> new AbortedTransaction(span.producerId(), span.firstOffset()))
                .toList();
    }

    /**
     * Compaction stops at the last stable offset, since an undecided record must not replace a committed one. And it keeps
     * the batches that are remembered here, from which a follower that copies the log later must learn the same.
     */
    @Override
    public CleanerPolicy restrict(CleanerPolicy policy) {
        var remembered = new TreeSet<Long>();
        known.values().forEach(state -> state.recent().forEach(batch -> remembered.add(batch.baseOffset())));
        return new Cleaning(
                lastStableOffset(policy.limit()),
                policy.tombstoneLimit(),
                batch -> remembered.contains(batch.baseOffset()),
                transactions().abortedBatches());
    }

    @Override
    public String asOf(long offset) {
        // Called for its effect: it lets go of ended transactions, and on a follower nothing else calls it.
        lastStableOffset(offset);
        var then = new LinkedHashMap<>(known);
        then.replaceAll((id, state) -> state.before(offset));
        return new Snapshot(offset, then, transactions().before(offset)).text();
    }

    @Override
    public void adopt(String description) {
        replaceBy(Snapshot.parse(description).orElseGet(Snapshot::empty));
    }

    @Override
    public void truncatedTo(long offset) {
        known.replaceAll((id, state) -> state.before(offset));
        transactions = transactions.before(offset);
    }

    @Override
    public void end() {
        replaceBy(Snapshot.empty());
    }

    /** Takes in a batch that is no marker. */
    void wrote(BatchHeader batch) {
        if (batch.producerId() >= 0 && batch.producerEpoch() >= 0) {
            put(batch, stateOf(batch).after(batch, environment.clock().wallMillis()));
            if (batch.isTransactional() && batch.recordCount() > 0) {
                transactions.wrote(batch.producerId(), batch.baseOffset());
            }
        }
    }

    void replaceBy(Snapshot snapshot) {
        int growth = snapshot.producers().size() - known.size();
        known.clear();
        known.putAll(snapshot.producers());
        transactions = snapshot.transactions();
        census.changed(this, growth);
    }

    int size() {
        return known.size();
    }

    /** Its transaction, if it has one open, is not forgotten with it. */
    void forgetLongestIdle() {
        known.remove(known.keySet().iterator().next());
        census.changed(this, -1);
    }

    void forgetIdleSince(long time) {
        while (!known.isEmpty() && known.values().iterator().next().seenAt() < time) {
            forgetLongestIdle();
        }
    }

    private void marked(BatchHeader batch, TransactionMarker marker) {
        var latest = new Marked(batch.baseOffset(), batch.maxTimestamp(), marker.coordinatorEpoch());
        long now = environment.clock().wallMillis();
        put(batch, stateOf(batch).afterMarker(batch.producerEpoch(), latest, now));
        transactions.ended(batch.producerId(), batch.baseOffset(), marker.committed());
    }

    private ProducerState stateOf(BatchHeader batch) {
        ProducerState state = known.get(batch.producerId());
        return state == null ? ProducerState.stranger(batch.producerEpoch()) : state;
    }

    private void put(BatchHeader batch, ProducerState state) {
        // Removed first, so that it goes to the back as the one heard from last.
        boolean isNew = known.remove(batch.producerId()) == null;
        known.put(batch.producerId(), state);
        if (isNew) {
            census.changed(this, 1);
        }
    }

    /** A reader must not be told of an abort whose marker is gone: it would skip the producer's next transaction too. */
    private Transactions transactions() {
        transactions.forgetAbortedBefore(log.cleanedOffset());
        return transactions;
    }
}
