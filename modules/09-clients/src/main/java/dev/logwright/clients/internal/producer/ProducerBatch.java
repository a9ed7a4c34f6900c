package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.wire.message.Produce;
import java.util.List;

/** Records for one partition that succeed or fail together. They are encoded once, so every retry is the same bytes. */
final class ProducerBatch {
    private final TopicPartition partition;
    private final List<PendingRecord> records;
    private final Chunk bytes;
    private final Delivery delivery;

    ProducerBatch(TopicPartition partition, ProducerSettings settings, List<PendingRecord> records) {
        this.partition = partition;
        this.records = records;
        var builder = new BatchBuilder(settings.compression());
        for (PendingRecord pending : records) {
            OutgoingRecord record = pending.record();
            builder.append(pending.timestamp(), record.key(), record.value(), record.headers());
        }
        bytes = Chunk.of(builder.build().buffer());
        delivery = settings.delivery(records.get(0).acceptedAt());
    }

    Chunk bytes() {
        return bytes;
    }

    Delivery delivery() {
        return delivery;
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
