package dev.logwright.semantics;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.Log;
import dev.logwright.storage.StorageException;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The producers of one replica. */
final class Producers implements ProducerMemory {
    /** Reading more at a time would keep the loop from the other partitions for too long. */
    private static final int HEADERS_PER_TASK = 2_000;

    private final Environment environment;
    private final Log log;
    private final Census census;

    /** By id, the longest idle first. */
    private final Map<Long, ProducerState> known = new LinkedHashMap<>();

    Producers(Environment environment, Log log, Census census) {
        this.environment = environment;
        this.log = log;
        this.census = census;
    }

    @Override
    public CompletableFuture<OptionalLong> admit(BatchHeader batch, boolean acksAll) {
        try {
            return completedFuture(judge(batch));
        } catch (Refusal refusal) {
            return failedFuture(refusal);
        }
    }

    @Override
    public void appended(RecordBatch batch) {
        note(batch.header());
    }

    /** Starts from the log's notes, and reads the headers that came after. */
    @Override
    public CompletableFuture<Void> rebuild() {
        var done = new CompletableFuture<Void>();
        attempt(done, () -> {
            Snapshot saved = log.notes().flatMap(Snapshot::parse).orElse(new Snapshot(0, new LinkedHashMap<>()));
            replaceBy(saved.producers());
            truncatedTo(log.endOffset());
            readFrom(Math.max(saved.offset(), log.startOffset()), done);
        });
        return done;
    }

    @Override
    public String asOf(long offset) {
        var then = new LinkedHashMap<>(known);
        then.replaceAll((id, state) -> state.before(offset));
        return new Snapshot(offset, then).text();
    }

    @Override
    public void adopt(String description) {
        Snapshot.parse(description).ifPresent(theirs -> replaceBy(theirs.producers()));
    }

    @Override
    public void truncatedTo(long offset) {
        known.replaceAll((id, state) -> state.before(offset));
    }

    @Override
    public Predicate<BatchHeader> remembered() {
        var baseOffsets = new TreeSet<Long>();
        known.values().forEach(state -> state.recent().forEach(batch -> baseOffsets.add(batch.baseOffset())));
        return batch -> baseOffsets.contains(batch.baseOffset());
    }

    @Override
    public void end() {
        replaceBy(new LinkedHashMap<>());
    }

    int size() {
        return known.size();
    }

    void forgetLongestIdle() {
        known.remove(known.keySet().iterator().next());
        census.changed(this, -1);
    }

    void forgetIdleSince(long time) {
        while (!known.isEmpty() && known.values().iterator().next().seenAt() < time) {
            forgetLongestIdle();
        }
    }

    private OptionalLong judge(BatchHeader batch) {
        if (batch.isTransactional()) {
            throw new Refusal(ErrorCode.INVALID_RECORD, "this broker has no transactions");
        }
        if (batch.producerId() >= 0 && !isNumbered(batch)) {
            throw new Refusal(
                    ErrorCode.INVALID_RECORD, "a batch with a producer id needs an epoch and a sequence number");
        }
        // A stranger may start at any number, as in Kafka: it may have been idle for long enough to be forgotten.
        ProducerState state = known.get(batch.producerId());
        return state == null ? OptionalLong.empty() : SequenceRule.judge(state, batch);
    }

    private void note(BatchHeader batch) {
        if (isNumbered(batch)) {
            long now = environment.clock().wallMillis();
            ProducerState before = known.remove(batch.producerId());
            known.put(batch.producerId(), before == null ? ProducerState.first(batch, now) : before.after(batch, now));
            if (before == null) {
                census.changed(this, 1);
            }
        }
    }

    private static boolean isNumbered(BatchHeader batch) {
        return batch.producerId() >= 0 && batch.producerEpoch() >= 0 && batch.baseSequence() >= 0;
    }

    private void replaceBy(Map<Long, ProducerState> producers) {
        int growth = producers.size() - known.size();
        known.clear();
        known.putAll(producers);
        census.changed(this, growth);
    }

    private void readFrom(long offset, CompletableFuture<Void> done) {
        List<BatchHeader> headers = offset < log.endOffset() ? log.headersFrom(offset, HEADERS_PER_TASK) : List.of();
        // The log may start inside a batch, which the notes then have already.
        headers.stream().filter(batch -> !isKnown(batch)).forEach(this::note);
        if (headers.isEmpty()) {
            done.complete(null);
        } else {
            long next = headers.get(headers.size() - 1).nextOffset();
            environment.loop().execute(() -> attempt(done, () -> readFrom(next, done)));
        }
    }

    private boolean isKnown(BatchHeader batch) {
        ProducerState state = known.get(batch.producerId());
        return state != null && state.recent().stream().anyMatch(noted -> noted.baseOffset() == batch.baseOffset());
    }

    /** A log that is offline has said so, and will be asked nothing. Any other failure keeps it from being served. */
    private void attempt(CompletableFuture<Void> done, Runnable reading) {
        try {
            reading.run();
        } catch (StorageException e) {
            end();
            if (log.offlineReason().isPresent()) {
                done.complete(null);
            } else {
                done.completeExceptionally(e);
            }
        }
    }
}
