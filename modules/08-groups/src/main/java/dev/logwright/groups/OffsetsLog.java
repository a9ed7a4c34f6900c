package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import dev.logwright.wire.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@link CoordinatorLog} of {@code __consumer_offsets}, and the {@link GroupStore} that is read from it.
 *
 * <p>A write is <em>unsettled</em> until the log has been read far enough to show whether it is there. One that was made
 * in a transaction is then {@linkplain PendingOffsets pending} until that ends. The store shows neither kind.
 */
final class OffsetsLog {
    private static final Logger LOG = LoggerFactory.getLogger(OffsetsLog.class);
    private static final long MOST_UNSETTLED_BYTES = 4 * 1024 * 1024;

    /** The producer in whose transaction records are written. */
    record Transaction(String id, long producerId, short producerEpoch) {}

    /** Records that are in the log, or may be, and that the store has not seen. */
    private static final class Unsettled {
        final List<GroupRecord> records;
        final long sizeInBytes;
        final boolean inTransaction;

        /** The offset up to which the log must be read, which is known once the write has succeeded or failed. */
        long settledAt = Long.MAX_VALUE;

        Unsettled(List<GroupRecord> records, boolean inTransaction) {
            this.inTransaction = inTransaction;
            this.records = records;
            this.sizeInBytes =
                    records.stream().mapToLong(GroupRecord::sizeInBytes).sum();
        }
    }

    private final Environment environment;
    private final CoordinatorLog log;
    private final int timeoutMillis;
    private final GroupStore store = new GroupStore();
    private final PendingOffsets pending = new PendingOffsets();
    private final List<Unsettled> unsettled = new ArrayList<>();

    OffsetsLog(Environment environment, Partitions partitions, TopicPartition id, int epoch, int timeoutMillis) {
        this.environment = environment;
        this.log = new CoordinatorLog(environment.loop(), partitions, id, epoch, this::apply);
        this.timeoutMillis = timeoutMillis;
    }

    void load(Consumer<GroupStore> onLoaded) {
        log.load(() -> onLoaded.accept(store));
    }

    /** Returns all that has been committed by now, or throws the {@link Refusal} that tells a client what to do. */
    GroupStore store() {
        catchUp();
        return store;
    }

    /** Appends records as one batch, so that all of them count or none, and completes once they are committed. */
    CompletableFuture<Void> write(List<GroupRecord> records) {
        return write(records, null);
    }

    /** As the other {@code write}. With a transaction, the records count only once that has been committed too. */
    CompletableFuture<Void> write(List<GroupRecord> records, @Nullable Transaction transaction) {
        catchUp();
        if (unsettledBytes() > MOST_UNSETTLED_BYTES) {
            throw Refusals.of(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        }
        RecordBatch batch = batchOf(records, transaction);
        var write = new Unsettled(records, transaction != null);
        unsettled.add(write);
        return log.write(
                batch, transaction == null ? null : transaction.id(), timeoutMillis, end -> write.settledAt = end);
    }

    /** Returns the records that {@link #store} does not show, but may yet. A decision to delete must reckon with them. */
    Stream<GroupRecord> unsettled() {
        return Stream.concat(unsettled.stream().flatMap(write -> write.records.stream()), pending.records());
    }

    /** Returns the partitions in which an open transaction may yet change a group's offset. Call {@link #store} first. */
    Stream<TopicPartition> undecided(String groupId) {
        // An offset that is still on its way to the replicas has been let in, and nothing will stop it now.
        Stream<TopicPartition> onTheirWay = unsettled.stream()
                .filter(write -> write.inTransaction)
                .flatMap(write -> write.records.stream())
                .filter(record -> record.groupId().equals(groupId))
                .flatMap(record ->
                        record instanceof GroupRecord.OfOffset offset ? Stream.of(offset.partition()) : Stream.empty());
        return Stream.concat(pending.partitionsOf(groupId), onTheirWay);
    }

    long sizeInBytes() {
        return store.sizeInBytes() + pending.sizeInBytes() + unsettledBytes();
    }

    int epoch() {
        return log.epoch();
    }

    void close() {
        log.close();
    }

    private void catchUp() {
        long read = log.catchUp();
        unsettled.removeIf(write -> write.settledAt <= read);
    }

    private long unsettledBytes() {
        return unsettled.stream().mapToLong(write -> write.sizeInBytes).sum();
    }

    private RecordBatch batchOf(List<GroupRecord> records, @Nullable Transaction transaction) {
        int maxBytes = log.maxBatchBytes();
        var batch = new BatchBuilder(Compression.NONE);
        if (transaction != null) {
            batch.producer(transaction.producerId(), transaction.producerEpoch(), -1)
                    .transactional();
        }
        for (GroupRecord record : records) {
            batch.append(environment.clock().wallMillis(), RecordFormat.key(record), RecordFormat.value(record));
            if (batch.sizeInBytes() > maxBytes) {
                LOG.warn(
                        "Group {} cannot store more at once than the max.message.bytes of {} ({})",
                        record.groupId(),
                        GroupCoordinator.TOPIC,
                        maxBytes);
                throw Refusals.of(ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
            }
        }
        return batch.build();
    }

    private void apply(RecordBatch batch) throws IOException {
        long producerId = batch.header().producerId();
        for (LogRecord stored : batch.records()) {
            if (batch.header().isControl()) {
                TransactionMarker.from(stored)
                        .ifPresent(marker ->
                                pending.end(producerId, marker.committed()).forEach(store::apply));
            } else if (batch.header().isTransactional()) {
                pending.add(producerId, RecordFormat.read(stored));
            } else {
                GroupRecord record = RecordFormat.read(stored);
                pending.overtakenBy(record);
                store.apply(record);
            }
        }
    }
}
