package dev.logwright.clients.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One log of a {@link MockCluster}. */
public final class MockPartition {
    public final List<RecordBatch> batches = new ArrayList<>();
    public int leader;
    public int leaderEpoch;

    MockPartition(int leader) {
        this.leader = leader;
    }

    /** Appends one batch of these values. */
    public void append(String... values) {
        var builder = new BatchBuilder(Compression.NONE);
        Arrays.stream(values).forEach(value -> builder.append(0, null, value.getBytes(UTF_8)));
        append(builder.build());
    }

    public List<String> values() {
        return batches.stream()
                .flatMap(batch -> batch.records().stream())
                .map(record -> new String(record.valueBytes(), UTF_8))
                .toList();
    }

    /** Returns the stored batch that this one is a retry of. */
    Optional<BatchHeader> originalOf(BatchHeader batch) {
        List<BatchHeader> own = byProducerOf(batch);
        return own.subList(Math.max(0, own.size() - 5), own.size()).stream()
                .filter(old ->
                        old.producerEpoch() == batch.producerEpoch() && old.baseSequence() == batch.baseSequence())
                .findAny();
    }

    /** As a broker does, it takes any number from a producer that it does not know. */
    boolean isInSequence(BatchHeader batch) {
        List<BatchHeader> own = byProducerOf(batch);
        if (own.isEmpty()) {
            return true;
        }
        BatchHeader last = own.get(own.size() - 1);
        return batch.producerEpoch() == last.producerEpoch()
                ? batch.baseSequence() == last.baseSequence() + last.recordCount()
                : batch.producerEpoch() > last.producerEpoch() && batch.baseSequence() == 0;
    }

    private List<BatchHeader> byProducerOf(BatchHeader batch) {
        return batches.stream()
                .map(RecordBatch::header)
                .filter(old -> old.producerId() >= 0 && old.producerId() == batch.producerId())
                .toList();
    }

    long append(RecordBatch batch) {
        batch.stampBaseOffset(end());
        batches.add(batch);
        return batch.baseOffset();
    }

    long start() {
        return batches.isEmpty() ? 0 : batches.get(0).baseOffset();
    }

    long end() {
        return batches.isEmpty() ? 0 : batches.get(batches.size() - 1).nextOffset();
    }

    /** As a broker does, it cuts the bytes off at the limit, unless asked to keep the first batch whole. */
    ByteBuffer read(long offset, int limit, boolean firstWhole) {
        List<RecordBatch> wanted =
                batches.stream().filter(batch -> batch.lastOffset() >= offset).toList();
        var bytes = ByteBuffer.allocate(
                wanted.stream().mapToInt(RecordBatch::sizeInBytes).sum());
        wanted.forEach(batch -> bytes.put(batch.buffer()));
        int least = firstWhole && !wanted.isEmpty() ? wanted.get(0).sizeInBytes() : 0;
        return bytes.flip().limit(Math.min(bytes.limit(), Math.max(limit, least)));
    }
}
