package dev.logwright.clients.internal.producer;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Produce;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records for one partition that succeed or fail together. Every retry under one stamp is the same bytes. */
final class ProducerBatch {
    private final TopicPartition partition;
    private final List<PendingRecord> records;
    private final ProducerSettings settings;
    private final Delivery delivery;
    private @Nullable Chunk bytes;

    ProducerBatch(TopicPartition partition, ProducerSettings settings, List<PendingRecord> records) {
        this.partition = partition;
        this.records = records;
        this.settings = settings;
        delivery = settings.delivery(acceptedAt());
    }

    long acceptedAt() {
        return records.get(0).acceptedAt();
    }

    boolean isStamped() {
        return bytes != null;
    }

    void unstamp() {
        bytes = null;
    }

    void stamp(Stamp stamp) {
        int size = records.stream()
                .mapToInt(pending -> pending.record().sizeInBatch())
                .sum();
        var builder = new BatchBuilder(settings.compression()).expecting(size);
        if (!stamp.equals(Stamp.NONE)) {
            builder.producer(stamp.producerId(), stamp.epoch(), stamp.sequence());
        }
        if (settings.transactionalId() != null) {
            builder.transactional();
        }
        for (PendingRecord pending : records) {
            OutgoingRecord record = pending.record();
            builder.append(pending.timestamp(), record.key(), record.value(), record.headers());
        }
        bytes = Chunk.of(builder.build().buffer());
    }

    Chunk bytes() {
        return requireNonNull(bytes);
    }

    Delivery delivery() {
        return delivery;
    }

    /** Ends an attempt whose answer is no reason to give up. Returns false if no retry is left all the same. */
    boolean goAgain(boolean mayBeWritten, long now) {
        // To its delivery that is like a lost answer, or else like a batch that was damaged on the way.
        return delivery.failed(mayBeWritten ? ErrorCode.REQUEST_TIMED_OUT : ErrorCode.CORRUPT_MESSAGE, now);
    }

    int recordCount() {
        return records.size();
    }

    /** The answer's offset and time are negative if they are not known. */
    void succeed(Produce.PartitionResponse answer) {
        for (int i = 0; i < records.size(); i++) {
            PendingRecord record = records.get(i);
            long offset = answer.baseOffset() < 0 ? -1 : answer.baseOffset() + i;
            long timestamp = answer.logAppendTimeMs() < 0 ? record.timestamp() : answer.logAppendTimeMs();
            record.succeed(new Receipt(partition, offset, timestamp));
        }
    }

    void fail(ClientFailure failure) {
        ClientFailure verdict = failure.inDoubt(delivery.isInDoubt());
        records.forEach(record -> record.fail(verdict));
    }
}
