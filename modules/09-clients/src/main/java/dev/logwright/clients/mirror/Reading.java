package dev.logwright.clients.mirror;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.ClientException;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.ConsumerRecords;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The source's side: the partitions that are being copied, and the consumer's place in each. */
final class Reading {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Map<TopicPartition, PartitionCopy> copies = new LinkedHashMap<>();
    private final Consumer<byte[], byte[]> consumer;
    private final boolean skipDeleted;
    private final java.util.function.Consumer<String> report;

    Reading(Consumer<byte[], byte[]> consumer, boolean skipDeleted, java.util.function.Consumer<String> report) {
        this.consumer = consumer;
        this.skipDeleted = skipDeleted;
        this.report = report;
    }

    Set<TopicPartition> partitions() {
        return copies.keySet();
    }

    Map<TopicPartition, Long> beginnings(Collection<TopicPartition> partitions) {
        return consumer.beginningOffsets(partitions);
    }

    Map<TopicPartition, Long> ends() {
        return consumer.endOffsets(partitions());
    }

    void add(Map<TopicPartition, Checkpoint> starts, int maxBatchBytes) {
        starts.forEach((partition, start) -> copies.put(partition, new PartitionCopy(partition, start, maxBatchBytes)));
        consumer.assign(partitions());
        locate(starts.keySet());
    }

    void remove(String topic) {
        partitions().removeIf(partition -> partition.topic().equals(topic));
        consumer.assign(partitions());
    }

    /** Waits briefly for records, and hands over each that has not been sent yet. */
    void poll(Writing writing) {
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = consumer.poll(POLL);
        } catch (ClientException e) {
            if (!e.error().equals(ErrorCode.OFFSET_OUT_OF_RANGE.name())) {
                throw e;
            }
            // This makes each witness the last record that was read, so a log that was cut anywhere before is noticed.
            writing.flush();
            locate(partitions());
            return;
        }
        for (TopicPartition partition : records.partitions()) {
            PartitionCopy copy = requireNonNull(copies.get(partition));
            for (var record : records.records(partition)) {
                if (copy.take(record)) {
                    writing.send(copy, record);
                }
            }
        }
    }

    Map<TopicPartition, Checkpoint> checkpoints() {
        var checkpoints = new LinkedHashMap<TopicPartition, Checkpoint>();
        copies.forEach((partition, copy) -> checkpoints.put(partition, copy.checkpoint()));
        return checkpoints;
    }

    /** Counts the offsets that hold nothing to copy: those of a transaction's markers, or of compacted records. */
    void notePositions() {
        copies.forEach((partition, copy) -> copy.reached(consumer.position(partition)));
    }

    boolean hasReached(Map<TopicPartition, Long> ends) {
        return partitions().stream()
                .allMatch(partition -> consumer.position(partition) >= ends.getOrDefault(partition, 0L));
    }

    private void locate(Collection<TopicPartition> partitions) {
        Map<TopicPartition, Long> beginnings = beginnings(partitions);
        consumer.endOffsets(partitions).forEach((partition, end) -> {
            long beginning = requireNonNull(beginnings.get(partition));
            PartitionCopy copy = requireNonNull(copies.get(partition));
            consumer.seek(partition, copy.readFrom(beginning, end, skipDeleted, report));
        });
    }
}
