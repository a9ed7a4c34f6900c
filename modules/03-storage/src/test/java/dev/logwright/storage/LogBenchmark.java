package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares the cost of appends and lookups in a partition of 200 MB and one of 2 GB. It is run only by name, and
 * docs/reference/performance.md has the command. The two take turns, so that whatever else the machine does hits both.
 */
class LogBenchmark {
    private static final long SMALL = 200_000_000;
    private static final long LARGE = 2_000_000_000;
    private static final int RECORDS_PER_BATCH = 40;
    private static final int ROUNDS = 21;
    private static final int CALLS_PER_ROUND = 250;

    private final SplittableRandom random = new SplittableRandom(Seed.value());
    private final RecordBatch batch = newBatch();
    private final AtomicLong diskCalls = new AtomicLong();
    private RealRuntime runtime;

    @ParameterizedTest
    @ValueSource(ints = {1 << 30, 1 << 20})
    void measure(int segmentBytes, @TempDir Path directory) throws IOException {
        try (var opened = new RealRuntime("benchmark")) {
            runtime = opened;
            Environment real = runtime.environment();
            Disk disk = CountingDisk.around(real.disk(), diskCalls);
            var counted = new Environment(real.loop(), real.clock(), real.random(), disk, real.network());
            DataDirectory data = DataDirectory.open(counted, directory, 0);
            LogConfig config = LogConfig.DEFAULT.withSegments(segmentBytes, Long.MAX_VALUE, 4096);
            Log large = fill(data, 0, config, LARGE);
            Log small = fill(data, 1, config, SMALL);

            print(
                    "%nsegment.bytes=%d, heap limit %d MiB",
                    segmentBytes, Runtime.getRuntime().maxMemory() >> 20);
            print("%-18s %28s %28s", "", "microseconds", "calls on the disk");
            print(
                    "%-18s%s",
                    "",
                    String.format(Locale.ROOT, " %10s %10s %6s", "200 MB", "2 GB", "ratio")
                            .repeat(2));
            Map<Log, List<Path>> segments = Map.of(large, segmentsOf(directory, 0), small, segmentsOf(directory, 1));
            segments.values().forEach(LogBenchmark::bringIntoPageCache);
            compare("plain file read", small, large, log -> readAnywhere(segments.get(log)));
            compare("lookup by offset", small, large, this::findOffset);
            compare("lookup by time", small, large, this::findTime);
            compare("append", small, large, this::append);
            System.gc();
            print(
                    "heap in use: %d MiB",
                    (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20);
            runtime.submit(data::close).join();
        }
    }

    private Log fill(DataDirectory data, int partition, LogConfig config, long bytes) {
        Log log = runtime.submit(() ->
                        data.openLog(new TopicPartition("bench", partition), new UUID(0, 1), config, reason -> {}))
                .join();
        for (long size = 0; size < bytes; size += (long) CALLS_PER_ROUND * batch.sizeInBytes()) {
            microsPerCall(log, this::append);
        }
        runtime.submit(log::flush).join();
        return log;
    }

    private void compare(String name, Log small, Log large, Consumer<Log> call) {
        var ofSmall = new double[ROUNDS];
        var ofLarge = new double[ROUNDS];
        // The first time through only warms up the compiler.
        for (int round = 0; round < 2 * ROUNDS; round++) {
            ofSmall[round % ROUNDS] = microsPerCall(small, call);
            ofLarge[round % ROUNDS] = microsPerCall(large, call);
        }
        print(
                "%-18s%s%s",
                name, side(median(ofSmall), median(ofLarge)), side(diskCalls(small, call), diskCalls(large, call)));
    }

    private static String side(double small, double large) {
        return small == 0 ? "" : String.format(Locale.ROOT, " %10.1f %10.1f %6.2f", small, large, large / small);
    }

    private double diskCalls(Log log, Consumer<Log> call) {
        long before = diskCalls.get();
        microsPerCall(log, call);
        return (double) (diskCalls.get() - before) / CALLS_PER_ROUND;
    }

    /** The large log was written first, and the system may have dropped some of it since. That is not the log's cost. */
    private static void bringIntoPageCache(List<Path> segments) {
        for (Path segment : segments) {
            try (InputStream in = Files.newInputStream(segment)) {
                in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private double microsPerCall(Log log, Consumer<Log> call) {
        return runtime.submit(() -> {
                    long start = System.nanoTime();
                    for (int i = 0; i < CALLS_PER_ROUND; i++) {
                        call.accept(log);
                    }
                    return completedFuture((System.nanoTime() - start) / 1e3 / CALLS_PER_ROUND);
                })
                .join();
    }

    private List<Path> segmentsOf(Path directory, int partition) throws IOException {
        return runtime.environment().disk().list(directory.resolve("bench-" + partition)).stream()
                .filter(file -> file.toString().endsWith(".log"))
                .toList();
    }

    /** The control: what the machine itself charges for opening a segment and reading 4 KB, with no log involved. */
    private void readAnywhere(List<Path> segments) {
        try (DiskFile file = runtime.environment().disk().openReadOnly(segments.get(random.nextInt(segments.size())))) {
            long batches = file.size() / batch.sizeInBytes();
            file.read(ByteBuffer.allocate(batch.sizeInBytes()), random.nextLong(batches) * batch.sizeInBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each batch's time is its base offset, so that a lookup can be checked. */
    private void append(Log log) {
        batch.stampLogAppendTime(log.endOffset());
        log.append(batch, 0);
    }

    private void findOffset(Log log) {
        Chunk found = log.read(random.nextLong(log.endOffset()), Long.MAX_VALUE, batch.sizeInBytes(), true);
        assertThat(found.size()).isEqualTo(batch.sizeInBytes());
        found.release();
    }

    private void findTime(Log log) {
        long time = random.nextLong(log.endOffset() / RECORDS_PER_BATCH) * RECORDS_PER_BATCH;
        assertThat(log.offsetForTime(time).orElseThrow().offset()).isEqualTo(time);
    }

    private static RecordBatch newBatch() {
        var builder = new BatchBuilder(Compression.NONE);
        for (int i = 0; i < RECORDS_PER_BATCH; i++) {
            builder.append(0, null, new byte[100]);
        }
        return builder.build();
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... arguments) {
        System.out.println(String.format(Locale.ROOT, format, arguments));
    }
}
