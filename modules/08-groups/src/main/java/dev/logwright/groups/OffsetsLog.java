package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.FileRegion;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One partition of {@code __consumer_offsets}, for as long as this broker leads it in one epoch.
 *
 * <p>Writing a record does not change the {@link GroupStore}; reading it back from below the high watermark does. A
 * write that times out may still be committed a moment later, and this way it then counts like any other.
 */
final class OffsetsLog {
    private static final Logger LOG = LoggerFactory.getLogger(OffsetsLog.class);
    private static final int SLICE_BYTES = 256 * 1024;
    private static final long MOST_UNSETTLED_BYTES = 4 * 1024 * 1024;
    private static final long RETRY_MILLIS = 1_000;

    /** Records that are in the log, or may be, and that the store has not seen. */
    private static final class Unsettled {
        final List<GroupRecord> records;
        final long sizeInBytes;
        long settledAt = Long.MAX_VALUE;

        Unsettled(List<GroupRecord> records) {
            this.records = records;
            this.sizeInBytes =
                    records.stream().mapToLong(GroupRecord::sizeInBytes).sum();
        }
    }

    private final Environment environment;
    private final Partitions partitions;
    private final TopicPartition id;
    private final int epoch;
    private final int timeoutMillis;
    private final GroupStore store = new GroupStore();
    private final List<Unsettled> unsettled = new ArrayList<>();
    private long nextOffset;
    private boolean loaded;
    private boolean unreadable;
    private boolean closed;

    OffsetsLog(Environment environment, Partitions partitions, TopicPartition id, int epoch, int timeoutMillis) {
        this.environment = environment;
        this.partitions = partitions;
        this.id = id;
        this.epoch = epoch;
        this.timeoutMillis = timeoutMillis;
    }

    /** Reads the log, a slice at a time so that the loop can serve others in between, and then calls back. */
    void load(Consumer<GroupStore> onLoaded) {
        if (closed || unreadable) {
            return;
        }
        try {
            Partition partition = partition();
            if (readSlice(partition)) {
                environment.loop().schedule(1, () -> load(onLoaded));
            } else if (!partition.knowsWhatIsCommitted()) {
                // The last coordinator may have acknowledged commits that are still above this leader's high watermark.
                var wait = partitions.waits().await(List.of(id), RETRY_MILLIS, partition::knowsWhatIsCommitted);
                environment.loop().when(wait, known -> load(onLoaded));
            } else {
                loaded = true;
                onLoaded.accept(store);
            }
        } catch (Refusal refusal) {
            environment.loop().schedule(RETRY_MILLIS, () -> load(onLoaded));
        }
    }

    /** Returns all that has been committed by now, or throws the {@link Refusal} that tells a client what to do. */
    GroupStore store() {
        Partition partition = partition();
        if (!loaded) {
            throw Refusals.of(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
        }
        boolean more = true;
        while (more) {
            more = readSlice(partition);
        }
        unsettled.removeIf(write -> write.settledAt <= nextOffset);
        return store;
    }

    /** Appends records as one batch, so that all of them count or none, and completes once they are committed. */
    CompletableFuture<Void> write(List<GroupRecord> records) {
        store();
        if (unsettledBytes() > MOST_UNSETTLED_BYTES) {
            throw Refusals.of(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        }
        Partition partition = partition();
        RecordBatch batch = batchOf(records, partition.config().maxMessageBytes());
        var write = new Unsettled(records);
        unsettled.add(write);
        return Refusal.answering(
                () -> partition
                        .append(batch, true, timeoutMillis)
                        .thenAccept(baseOffset -> write.settledAt = baseOffset + records.size()),
                refusal -> {
                    write.settledAt = partition.log().endOffset();
                    throw asCoordinator(refusal);
                });
    }

    /** Returns the records that {@link #store} does not show yet, and may. A decision to delete must reckon with them. */
    Stream<GroupRecord> unsettled() {
        return unsettled.stream().flatMap(write -> write.records.stream());
    }

    long sizeInBytes() {
        return store.sizeInBytes() + unsettledBytes();
    }

    int epoch() {
        return epoch;
    }

    void close() {
        closed = true;
    }

    private long unsettledBytes() {
        return unsettled.stream().mapToLong(write -> write.sizeInBytes).sum();
    }

    private Partition partition() {
        if (closed || unreadable) {
            throw Refusals.of(closed ? ErrorCode.NOT_COORDINATOR : ErrorCode.COORDINATOR_NOT_AVAILABLE);
        }
        try {
            return partitions.leading(id, epoch);
        } catch (Refusal refusal) {
            throw asCoordinator(refusal);
        }
    }

    private RecordBatch batchOf(List<GroupRecord> records, int maxBytes) {
        var batch = new BatchBuilder(Compression.NONE);
        for (GroupRecord record : records) {
            batch.append(environment.clock().wallMillis(), RecordFormat.key(record), RecordFormat.value(record));
            if (batch.sizeInBytes() > maxBytes) {
                LOG.warn(
                        "Group {} cannot store more at once than the max.message.bytes of {} ({})",
                        record.groupId(),
                        id.topic(),
                        maxBytes);
                throw Refusals.of(ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
            }
        }
        return batch.build();
    }

    /** Applies the next committed batches, and returns whether there are more. */
    private boolean readSlice(Partition partition) {
        long end = partition.visibleEnd(false);
        nextOffset = Math.max(nextOffset, partition.startOffset());
        if (nextOffset >= end) {
            return false;
        }
        try {
            List<RecordBatch> batches =
                    RecordBatch.split(bytesOf(partition.read(nextOffset, false, SLICE_BYTES, true)));
            for (RecordBatch batch : batches) {
                apply(batch);
                nextOffset = batch.nextOffset();
            }
            return !batches.isEmpty() && nextOffset < end;
        } catch (IOException | CorruptBatchException e) {
            LOG.error(
                    "The groups of {} are unavailable, because offset {} cannot be read: {}",
                    id,
                    nextOffset,
                    e.getMessage());
            unreadable = true;
            throw Refusals.of(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        } catch (Refusal refusal) {
            throw asCoordinator(refusal);
        }
    }

    private void apply(RecordBatch batch) throws IOException {
        batch.verifyChecksum();
        if (!batch.header().isControl()) {
            for (LogRecord record : batch.records()) {
                store.apply(RecordFormat.read(record));
            }
        }
    }

    private static ByteBuffer bytesOf(Chunk chunk) throws IOException {
        try {
            return chunk instanceof FileRegion region ? region.read() : ((Chunk.Bytes) chunk).buffer();
        } finally {
            chunk.release();
        }
    }

    /** A member knows nothing of this partition. Either error makes it look for its coordinator and try again. */
    private static Refusal asCoordinator(Refusal refusal) {
        boolean moved = refusal.error().needsFreshMetadata() || refusal.error() == ErrorCode.UNKNOWN_LEADER_EPOCH;
        return new Refusal(moved ? ErrorCode.NOT_COORDINATOR : ErrorCode.COORDINATOR_NOT_AVAILABLE, refusal.reason());
    }
}
