package dev.logwright.clients.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.clients.ClientException;
import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.Header;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.RecordMetadata;
import dev.logwright.clients.mirror.Checkpoint.Witness;
import dev.logwright.runtime.Failures;
import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The target's side: sends copies, and brings their outcomes back from the producer's thread to the mirror's. */
final class Writing {
    private static final int BATCH_OVERHEAD = 100;
    private static final int HEADER_OVERHEAD = 10;

    private final Queue<Runnable> outcomes = new ConcurrentLinkedQueue<>();
    private final Map<PartitionCopy, Long> bytesOnTheirWay = new LinkedHashMap<>();
    private final Producer<byte[], byte[]> producer;
    private long copied;

    Writing(Producer<byte[], byte[]> producer) {
        this.producer = producer;
    }

    /**
     * The target refuses a batch whole. So a partition never has more bytes on their way than one batch may hold, and a
     * record that is over the limit by itself goes alone: it takes no others with it, and none overtakes it.
     */
    void send(PartitionCopy copy, ConsumerRecord<byte[], byte[]> record) {
        if (bytesOnTheirWay.merge(copy, size(record), Long::sum) > copy.maxBatchBytes()) {
            flush();
        }
        // Very old clients wrote records without a time.
        Long timestamp = record.timestamp() < 0 ? null : record.timestamp();
        var twin = new ProducerRecord<>(
                record.topic(), record.partition(), timestamp, record.key(), record.value(), record.headers());
        var unused = producer.send(twin)
                .whenComplete((written, failure) -> outcomes.add(() -> settle(copy, record, written, failure)));
        if (size(record) > copy.maxBatchBytes()) {
            flush();
        }
        collect();
    }

    /** Takes note of the records that have been acknowledged, and throws at the first that has failed. */
    void collect() {
        for (Runnable outcome = outcomes.poll(); outcome != null; outcome = outcomes.poll()) {
            outcome.run();
        }
    }

    void flush() {
        producer.flush();
        collect();
    }

    long copied() {
        return copied;
    }

    private void settle(
            PartitionCopy copy,
            ConsumerRecord<byte[], byte[]> record,
            RecordMetadata written,
            @Nullable Throwable failure) {
        if (failure != null) {
            throw notCopied(record, Failures.cause(failure));
        }
        copy.acknowledged(new Witness(record.offset(), record.timestamp(), written.offset()));
        bytesOnTheirWay.merge(copy, -size(record), Long::sum);
        copied++;
    }

    /** Errs on the large side. */
    private static long size(ConsumerRecord<byte[], byte[]> record) {
        long size = BATCH_OVERHEAD + length(record.key()) + length(record.value());
        for (Header header : record.headers()) {
            size += HEADER_OVERHEAD + header.key().getBytes(UTF_8).length + length(header.value());
        }
        return size;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    private static MirrorException notCopied(ConsumerRecord<?, ?> record, Throwable cause) {
        boolean tooLarge =
                cause instanceof ClientException known && known.error().equals(ErrorCode.MESSAGE_TOO_LARGE.name());
        return new MirrorException("Stopped at offset " + record.offset() + " of " + record.topic() + "-"
                + record.partition() + ". " + cause.getMessage()
                + (tooLarge ? " Raise the target topic's max.message.bytes, or set compression.type." : ""));
    }
}
