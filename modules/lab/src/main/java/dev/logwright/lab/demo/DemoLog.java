package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.DiskFile;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.FileRegion;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.Log;
import dev.logwright.storage.LogConfig;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The broker's own log on a simulated disk and clock, so that a demo can cut the power and skip a day. */
final class DemoLog {
    private static final Path ROOT = Path.of("/data");
    private static final TopicPartition PARTITION = new TopicPartition("orders", 0);

    private final SimulatedLoop loop;
    private final SimulatedDisk disk;
    private final Environment environment;
    private Log log;

    DemoLog(LogConfig config, long seed) {
        loop = new SimulatedLoop(seed);
        disk = new SimulatedDisk(seed);
        environment = new Environment(loop, loop, new SplittableRandom(seed), disk, new SimulatedNetwork(loop, seed));
        log = open(environment, loop, config);
    }

    Log log() {
        return log;
    }

    SimulatedLoop loop() {
        return loop;
    }

    /** Appends a batch of one record, and waits until it may be acknowledged. */
    void append(String key, @Nullable String value) {
        RecordBatch batch = new BatchBuilder(Compression.NONE)
                .append(loop.wallMillis(), key.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8))
                .build();
        loop.await(log.append(batch, 0).acknowledgeable());
    }

    /** Returns the records from an offset on, each as {@code offset:key=value}. */
    List<String> read(long from) throws IOException {
        var records = new ArrayList<String>();
        long offset = from;
        while (log.read(offset, Long.MAX_VALUE, 1 << 20, true) instanceof FileRegion region) {
            for (RecordBatch batch : RecordBatch.split(region.read())) {
                batch.verifyChecksum();
                batch.records()
                        .forEach(record -> records.add(
                                record.offset() + ":" + text(record.keyBytes()) + "=" + text(record.valueBytes())));
                offset = batch.nextOffset();
            }
            region.release();
        }
        return records;
    }

    List<Path> files(String extension) throws IOException {
        return disk.list(ROOT.resolve(PARTITION.toString())).stream()
                .filter(file -> file.toString().endsWith(extension))
                .toList();
    }

    ByteBuffer bytesOf(Path path) throws IOException {
        try (DiskFile file = disk.openReadOnly(path)) {
            ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(file.size()));
            file.read(bytes, 0);
            return bytes.flip();
        }
    }

    void crashAndRestart(boolean powerFails) {
        loop.dropTasks();
        if (powerFails) {
            disk.losePower();
        } else {
            disk.killProcess();
        }
        log = open(environment, loop, log.config());
    }

    private static Log open(Environment environment, SimulatedLoop loop, LogConfig config) {
        return loop.await(
                DataDirectory.open(environment, ROOT, 0).openLog(PARTITION, new UUID(0, 1), config, reason -> {}));
    }

    private static String text(byte @Nullable [] bytes) {
        return bytes == null ? "null" : new String(bytes, UTF_8);
    }
}
