package dev.logwright.clients.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
