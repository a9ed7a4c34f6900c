package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.AppendGate.Offer;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One partition of an internal topic, for as long as this broker leads it in one epoch.
 *
 * <p>Writing a batch does not change a coordinator's state; reading it back from below the high watermark does. A write
 * that times out may still be committed a moment later, and this way it then counts like any other.
 */
public final class CoordinatorLog {
    private static final Logger LOG = LoggerFactory.getLogger(CoordinatorLog.class);
    private static final int SLICE_BYTES = 256 * 1024;
    private static final long RETRY_MILLIS = 1_000;

    /** Errors about a transactional producer that a write was made for. That producer must get them unchanged. */
    private static final List<ErrorCode> ABOUT_THE_PRODUCER = List.of(
            ErrorCode.INVALID_PRODUCER_EPOCH,
            ErrorCode.INVALID_TXN_STATE,
            ErrorCode.INVALID_PRODUCER_ID_MAPPING,
            ErrorCode.INVALID_RECORD,
            ErrorCode.INVALID_REQUEST);

    /** Takes in each committed batch once, in order. */
    public interface Reader {
        void apply(RecordBatch batch) throws IOException;
    }

    private final EventLoop loop;
    private final Partitions partitions;
    private final TopicPartition id;
    private final int epoch;
    private final Reader reader;
    private long nextOffset;
    private boolean loaded;
    private boolean unreadable;
    private boolean closed;

    public CoordinatorLog(EventLoop loop, Partitions partitions, TopicPartition id, int epoch, Reader reader) {
        this.loop = loop;
        this.partitions = partitions;
        this.id = id;
        this.epoch = epoch;
        this.reader = reader;
    }

    /** Reads the log, a slice at a time so that the loop can serve others in between, and then calls back. */
    public void load(Runnable onLoaded) {
        if (closed || unreadable) {
            return;
        }
        try {
            Partition partition = partition();
            if (readSlice(partition)) {
                loop.schedule(1, () -> load(onLoaded));
            } else if (!partition.knowsWhatIsCommitted()) {
                // The last coordinator may have acknowledged writes that are still above this leader's high watermark.
                var wait = partitions.waits().await(List.of(id), RETRY_MILLIS, partition::knowsWhatIsCommitted);
                loop.when(wait, known -> load(onLoaded));
            } else {
                loaded = true;
                onLoaded.run();
            }
        } catch (Refusal refusal) {
            loop.schedule(RETRY_MILLIS, () -> load(onLoaded));
        }
    }

    /**
     * Reads all that has been committed by now, and returns the offset after it. Or it throws the {@link Refusal} that
     * tells a client what to do.
     */
    public long catchUp() {
        Partition partition = partition();
        if (!loaded) {
            throw Refusals.of(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
        }
        boolean more = true;
        while (more) {
            more = readSlice(partition);
        }
        return nextOffset;
    }

    /**
     * Appends a batch, and completes once it is committed.
     *
     * @param settledAt is told, before the future completes or fails, up to which offset the log must be read to show
     *     whether the batch is in it
     */
    public CompletableFuture<Void> write(
            RecordBatch batch, @Nullable String transactionalId, int timeoutMillis, LongConsumer settledAt) {
        Partition partition = partition();
        return Refusal.answering(
                () -> partition
                        .append(new Offer(batch, true, transactionalId), timeoutMillis)
                        .thenAccept(baseOffset -> settledAt.accept(baseOffset + batch.recordCount())),
                refusal -> {
                    settledAt.accept(partition.log().endOffset());
                    throw asCoordinator(refusal);
                });
    }

    public int maxBatchBytes() {
        return partition().config().maxMessageBytes();
    }

    public int epoch() {
        return epoch;
    }

    public void close() {
        closed = true;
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

    /** Applies the next committed batches, and returns whether there are more. */
    private boolean readSlice(Partition partition) {
        long end = partition.visibleEnd(false);
        nextOffset = Math.max(nextOffset, partition.startOffset());
        if (nextOffset >= end) {
            return false;
        }
        try {
            List<RecordBatch> batches = RecordBatch.split(
                    partition.read(nextOffset, false, SLICE_BYTES, true).take());
            for (RecordBatch batch : batches) {
                batch.verifyChecksum();
                reader.apply(batch);
                nextOffset = batch.nextOffset();
            }
            return !batches.isEmpty() && nextOffset < end;
        } catch (IOException | CorruptBatchException e) {
            LOG.error("{} has no coordinator, because offset {} cannot be read: {}", id, nextOffset, e.getMessage());
            unreadable = true;
            throw Refusals.of(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        } catch (Refusal refusal) {
            throw asCoordinator(refusal);
        }
    }

    /** A client knows nothing of this partition. Either error makes it look for its coordinator and try again. */
    private static Refusal asCoordinator(Refusal refusal) {
        if (ABOUT_THE_PRODUCER.contains(refusal.error())) {
            return refusal;
        }
        boolean moved = refusal.error().needsFreshMetadata() || refusal.error() == ErrorCode.UNKNOWN_LEADER_EPOCH;
        return new Refusal(moved ? ErrorCode.NOT_COORDINATOR : ErrorCode.COORDINATOR_NOT_AVAILABLE, refusal.reason());
    }
}
