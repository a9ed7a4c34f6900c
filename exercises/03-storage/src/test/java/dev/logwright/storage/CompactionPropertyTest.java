package dev.logwright.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.FileRegion;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** What compaction promises, as a property. */
class CompactionPropertyTest {
    /** A record as a consumer sees it. A null key is no key, and a null value is a tombstone. */
    record Entry(long offset, String key, String value) {}

    @Property(tries = 200)
    void compactionRemovesWhatWasReplacedAndNothingElse(
            @ForAll("batches") List<List<Entry>> batches, @ForAll @IntRange(max = 8) int batchesToCompact)
            throws IOException {
        var loop = new SimulatedLoop(Seed.value());
        Log log = openLog(loop);
        long limit = 0;
        for (int i = 0; i < batches.size(); i++) {
            var builder = new BatchBuilder(Compression.NONE);
            batches.get(i).forEach(entry -> builder.append(0, bytes(entry.key()), bytes(entry.value())));
            long baseOffset = log.append(builder.build(), 0).baseOffset();
            limit = i <= batchesToCompact ? baseOffset : limit;
        }
        List<Entry> before = contentsOf(log);
        // With room to spare, compaction merges the segments as well.
        log.reconfigure(log.config().withSegments(1 << 20, Long.MAX_VALUE, 0));

        loop.await(log.compact(CleanerPolicy.upTo(limit)));

        checkPromises(before, contentsOf(log), limit);
    }

    /**
     * Fails unless compaction kept its promises.
     *
     * @param before the log's records before compaction, in offset order
     * @param after its records afterwards, as a consumer reads them
     * @param limit compaction was given the records before this offset, and no others
     */
    private static void checkPromises(List<Entry> before, List<Entry> after, long limit) {
        throw new UnsupportedOperationException("not written yet: CompactionPropertyTest.checkPromises");
    }

    /** Few keys and few values, so that both repeat often. The log will give the offsets. */
    @Provide
    Arbitrary<List<List<Entry>>> batches() {
        return Combinators.combine(
                        Arbitraries.of("a", "b", "c").injectNull(0.15),
                        Arbitraries.of("1", "2").injectNull(0.25))
                .as((key, value) -> new Entry(0, key, value))
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .list()
                .ofMaxSize(8);
    }

    /** Each batch gets a segment of its own, and tombstones stay for a day. */
    private static Log openLog(SimulatedLoop loop) {
        var environment = new Environment(
                loop, loop, new SplittableRandom(0), new SimulatedDisk(0), new SimulatedNetwork(loop, 0));
        LogConfig config = LogConfig.DEFAULT
                .withSegments(1, Long.MAX_VALUE, 0)
                .withCleanup(CleanupPolicy.COMPACT, 86_400_000, 0, 0);
        return loop.await(DataDirectory.open(environment, Path.of("/data"), 0)
                .openLog(new TopicPartition("table", 0), new UUID(0, 1), config, reason -> {}));
    }

    private static List<Entry> contentsOf(Log log) throws IOException {
        var entries = new ArrayList<Entry>();
        long offset = 0;
        while (log.read(offset, Long.MAX_VALUE, 0, true) instanceof FileRegion region) {
            RecordBatch batch = RecordBatch.of(region.read());
            region.release();
            batch.records()
                    .forEach(record -> entries.add(
                            new Entry(record.offset(), text(record.keyBytes()), text(record.valueBytes()))));
            offset = batch.nextOffset();
        }
        return entries;
    }

    private static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    private static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}
