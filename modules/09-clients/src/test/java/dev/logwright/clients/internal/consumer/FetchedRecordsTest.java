package dev.logwright.clients.internal.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FetchedRecordsTest {
    @Property(tries = 300)
    void everySurvivingRecordFromThePositionOnIsReadOnceAndThePositionReachesTheEnd(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        var log = new ArrayList<RecordBatch>();
        long end = 0;
        for (int i = 0; i < 10; i++) {
            RecordBatch batch = random.nextInt(4) == 0
                    ? new TransactionMarker(true, 0).toBatch(1, (short) 0, 0)
                    : compacted(random);
            // Compaction may also have removed whole batches.
            batch.stampBaseOffset(end + random.nextInt(3));
            log.add(batch);
            end = batch.nextOffset();
        }
        long start = random.nextLong(end);
        var fetched = new FetchedRecords(start);

        var read = new ArrayList<Long>();
        while (fetched.position() < end) {
            long before = fetched.position();
            fetched.add(fetch(log, before, random.nextInt(200)));
            for (LogRecord record = fetched.peek(); record != null; record = fetched.peek()) {
                assertThat(fetched.position()).isLessThanOrEqualTo(record.offset());
                read.add(record.offset());
                fetched.advance();
            }
            assertThat(fetched.position()).as("every fetch makes progress").isGreaterThan(before);
        }

        assertThat(fetched.position()).isEqualTo(end);
        assertThat(read)
                .isEqualTo(log.stream()
                        .filter(batch -> !batch.header().isControl())
                        .flatMap(batch -> batch.records().stream())
                        .map(LogRecord::offset)
                        .filter(offset -> offset >= start)
                        .toList());
    }

    private static RecordBatch compacted(SplittableRandom random) {
        var builder = new BatchBuilder(random.nextBoolean() ? Compression.NONE : Compression.GZIP);
        IntStream.rangeClosed(0, random.nextInt(4)).forEach(i -> builder.append(0, null, new byte[i]));
        return builder.build().retain(1024, record -> random.nextBoolean(), OptionalLong.empty());
    }

    /** The batch that holds the offset or follows it, and then some bytes more. */
    private static ByteBuffer fetch(List<RecordBatch> log, long offset, int extraBytes) {
        List<RecordBatch> rest =
                log.stream().filter(batch -> batch.lastOffset() >= offset).toList();
        var bytes = ByteBuffer.allocate(4096);
        rest.forEach(batch -> bytes.put(batch.buffer()));
        return bytes.flip().limit(Math.min(bytes.limit(), rest.get(0).sizeInBytes() + extraBytes));
    }
}
