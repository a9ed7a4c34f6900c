package dev.logwright.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.DiskFile;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.FileRegion;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.LongStream;

/** A simulated machine with one partition's log on it, which a test can write to, crash and start again. */
final class Machine {
    static final Path ROOT = Path.of("/var/data");
    static final TopicPartition PARTITION = new TopicPartition("orders", 0);
    static final UUID TOPIC_ID = new UUID(1, 1);
    static final Path DIRECTORY = ROOT.resolve("orders-0");

    /** About four small batches to a segment, and an index entry for every second one. */
    static final LogConfig SMALL = LogConfig.DEFAULT.withSegments(300, Long.MAX_VALUE, 100);

    static final LogConfig SYNCED = SMALL.withFlush(1, Long.MAX_VALUE);
    static final LogConfig COMPACTED = SMALL.withCleanup(CleanupPolicy.COMPACT, 1_000, 0, 0);
    static final CleanerPolicy EVERYTHING = CleanerPolicy.upTo(Long.MAX_VALUE);

    final SimulatedLoop loop;
    final SimulatedDisk disk;
    final Environment environment;
    final List<String> offlineCalls = new ArrayList<>();
    DataDirectory data;
    Log log;

    Machine(LogConfig config) {
        this(config, Seed.value());
    }

    Machine(LogConfig config, long seed) {
        loop = new SimulatedLoop(seed);
        disk = new SimulatedDisk(seed);
        environment = new Environment(loop, loop, new SplittableRandom(seed), disk, new SimulatedNetwork(loop, seed));
        start(config);
    }

    void start(LogConfig config) {
        data = DataDirectory.open(environment, ROOT, 1);
        log = await(data.openLog(PARTITION, TOPIC_ID, config, offlineCalls::add));
    }

    void start() {
        start(log.config());
    }

    void stop() {
        await(data.close());
    }

    void kill() {
        loop.dropTasks();
        disk.killProcess();
    }

    void losePower() {
        loop.dropTasks();
        disk.losePower();
    }

    <T> T await(CompletableFuture<T> future) {
        try {
            return loop.await(future);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Returns whether the work was cut short by the crash that the test arranged. */
    boolean crashesDuring(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            if (!disk.faults().hasCrashed()) {
                throw e;
            }
        }
        return disk.faults().hasCrashed();
    }

    /** Appends one batch of records written as {@code key=value}, or {@code key=} for a tombstone, and awaits its ack. */
    long append(String... records) {
        Appended appended = log.append(batch(Compression.NONE, loop.wallMillis(), records), 0);
        await(appended.acknowledgeable());
        return appended.baseOffset();
    }

    /** Appends a batch for each of the next offsets. */
    void appendNumbered(int count) {
        for (int i = 0; i < count; i++) {
            append("k=" + log.endOffset());
        }
    }

    static RecordBatch batch(Compression codec, long timestamp, String... records) {
        var builder = new BatchBuilder(codec);
        for (String record : records) {
            int equals = record.indexOf('=');
            String value = record.substring(equals + 1);
            builder.append(
                    timestamp,
                    equals < 0 ? null : record.substring(0, equals).getBytes(UTF_8),
                    value.isEmpty() ? null : value.getBytes(UTF_8));
        }
        return builder.build();
    }

    /** Returns the whole log as a consumer sees it, each record as {@code offset:key=value}. */
    List<String> contents() {
        return records().stream()
                .map(record -> record.offset() + ":" + text(record))
                .toList();
    }

    static List<String> numbered(long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(offset -> offset + ":k=" + offset)
                .toList();
    }

    static String text(LogRecord record) {
        return (record.hasKey() ? new String(record.keyBytes(), UTF_8) + "=" : "")
                + (record.isTombstone() ? "" : new String(record.valueBytes(), UTF_8));
    }

    List<LogRecord> records() {
        return batches().stream()
                .flatMap(batch -> batch.records().stream())
                .filter(record -> record.offset() >= log.startOffset())
                .toList();
    }

    List<RecordBatch> batches() {
        var all = new ArrayList<RecordBatch>();
        long offset = log.startOffset();
        while (true) {
            List<RecordBatch> read = batchesOf(log.read(offset, Long.MAX_VALUE, 1 << 20, true));
            if (read.isEmpty()) {
                return all;
            }
            all.addAll(read);
            offset = read.get(read.size() - 1).nextOffset();
        }
    }

    /** Reads a chunk, checks that it is nothing but whole and sound batches, and releases it. */
    static List<RecordBatch> batchesOf(Chunk chunk) {
        try {
            List<RecordBatch> batches =
                    chunk instanceof FileRegion region ? RecordBatch.split(region.read()) : List.of();
            batches.forEach(RecordBatch::verifyChecksum);
            assertThat(batches.stream().mapToInt(RecordBatch::sizeInBytes).sum())
                    .isEqualTo(chunk.size());
            return batches;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            chunk.release();
        }
    }

    /** Returns the files in the partition's directory whose names end so, in order. */
    List<Path> files(String ending) {
        try {
            return disk.list(DIRECTORY).stream()
                    .filter(file -> file.toString().endsWith(ending))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ByteBuffer bytesOf(Path path) throws IOException {
        try (DiskFile file = disk.openReadOnly(path)) {
            ByteBuffer bytes = ByteBuffer.allocate((int) file.size());
            file.read(bytes, 0);
            return bytes.flip();
        }
    }

    void shorten(Path path, int bytes) throws IOException {
        try (DiskFile file = disk.open(path)) {
            file.truncate(file.size() - bytes);
        }
    }
}
