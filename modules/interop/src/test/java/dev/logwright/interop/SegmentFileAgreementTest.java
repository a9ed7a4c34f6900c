package dev.logwright.interop;

import static dev.logwright.interop.KafkaBatches.APPEND_TIME;
import static dev.logwright.interop.KafkaBatches.LEADER_EPOCH;
import static dev.logwright.interop.KafkaBatches.PRODUCER_EPOCH;
import static dev.logwright.interop.KafkaBatches.PRODUCER_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.real.RealDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.CleanupPolicy;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.Log;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.testkit.Seed;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.storage.internals.log.LogConfig;
import org.apache.kafka.storage.internals.log.LogSegment;
import org.apache.kafka.tools.DumpLogSegments;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whoever wrote a segment, our dump-log and Kafka's DumpLogSegments find no fault in it, and print the same lines. */
class SegmentFileAgreementTest {
    private static final int BATCHES = 40;
    private static final int RECORDS_PER_BATCH = 5;
    private static final int INDEX_INTERVAL = 600;

    /** Kafka remarks on empty indexes and gaps in offsets, even the gap from -1 to a segment's first. Neither is a fault. */
    private static final Pattern REMARK =
            Pattern.compile(".*index is empty\\.|Non-consecutive offsets in .*|  -?\\d+ is followed by \\d+");

    private final RandomGenerator random = new SplittableRandom(Seed.value());

    @TempDir
    private Path home;

    @ParameterizedTest
    @EnumSource
    void weReadKafkasFiles(Compression codec) throws IOException {
        long baseOffset = 5_000_000_000L;
        var config = new LogConfig(Map.of("index.interval.bytes", INDEX_INTERVAL));
        Path stem = home.resolve("00000000005000000000");
        List<String> whilePadded;
        try (LogSegment segment = LogSegment.open(home.toFile(), baseOffset, config, Time.SYSTEM, 0, false)) {
            long offset = baseOffset;
            for (int i = 0; i < BATCHES; i++, offset += RECORDS_PER_BATCH) {
                var records = KafkaBatches.randomRecords(random, offset, RECORDS_PER_BATCH, 100);
                var type = i % 10 == 0 ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME;
                segment.append(offset + RECORDS_PER_BATCH - 1, KafkaBatches.kafkas(codec, type, records));
            }
            var commit = new EndTransactionMarker(ControlRecordType.COMMIT, 3);
            segment.append(
                    offset,
                    MemoryRecords.withEndTransactionMarker(
                            offset, APPEND_TIME, LEADER_EPOCH, PRODUCER_ID, PRODUCER_EPOCH, commit));
            segment.flush();
            whilePadded = ourDump(stem + ".index");
            assertThat(ourDump(stem + ".timeindex")).hasSizeGreaterThan(3);
        }

        assertThat(agreedDump(stem + ".log")).hasSize(2 + BATCHES * (1 + RECORDS_PER_BATCH) + 2);
        assertThat(agreedDump(stem + ".index")).hasSizeGreaterThan(3).isEqualTo(whilePadded);
        assertThat(agreedDump(stem + ".timeindex")).hasSizeGreaterThan(3);
    }

    @ParameterizedTest
    @EnumSource
    void kafkaReadsOurFilesBeforeAndAfterCompaction(Compression codec) throws IOException {
        var loop = new SimulatedLoop(Seed.value());
        var environment = new Environment(loop, loop, random, new RealDisk(), new SimulatedNetwork(loop, Seed.value()));
        var config = dev.logwright.storage.LogConfig.DEFAULT
                .withSegments(8 * 1024, Long.MAX_VALUE, INDEX_INTERVAL)
                .withCleanup(CleanupPolicy.COMPACT, 1000, 0, 0);
        DataDirectory data = DataDirectory.open(environment, home, 1);
        Log log = loop.await(data.openLog(new TopicPartition("t", 0), new UUID(1, 1), config, Assertions::fail));
        for (int i = 0; i < 2 * BATCHES; i++) {
            var builder = new BatchBuilder(codec);
            for (LogRecord r : KafkaBatches.randomRecords(random, log.endOffset(), RECORDS_PER_BATCH, 100)) {
                byte[] key = ("key " + random.nextInt(200)).getBytes(UTF_8);
                builder.append(r.timestamp(), key, r.valueBytes(), r.headers());
            }
            log.append(builder.build(), LEADER_EPOCH);
        }
        loop.await(log.flush());
        List<String> before = agreedDumpOfAll(home.resolve("t-0"));
        loop.await(log.compact(CleanerPolicy.upTo(log.endOffset())));
        loop.await(data.close());
        List<String> after = agreedDumpOfAll(home.resolve("t-0"));

        assertThat(starting("Log starting offset", before)).hasSizeGreaterThan(2);
        assertThat(starting("| ", before)).hasSize(2 * BATCHES * RECORDS_PER_BATCH);
        assertThat(starting("| ", after)).isSubsetOf(before).hasSizeBetween(100, 300);
        for (List<String> dump : List.of(before, after)) {
            assertThat(starting("offset: ", dump)).hasSizeGreaterThan(5);
            assertThat(starting("timestamp: ", dump)).hasSizeGreaterThan(5);
        }
    }

    private static List<String> starting(String prefix, List<String> lines) {
        return lines.stream().filter(line -> line.startsWith(prefix)).toList();
    }

    private static List<String> agreedDumpOfAll(Path directory) throws IOException {
        var lines = new ArrayList<String>();
        try (var files = Files.newDirectoryStream(directory, "*.{log,index,timeindex}")) {
            for (Path file : files) {
                lines.addAll(agreedDump(file.toString()));
            }
        }
        return lines;
    }

    private static List<String> agreedDump(String file) throws IOException {
        List<String> ours = ourDump(file);
        assertThat(ours).containsExactlyElementsOf(kafkasDump(file));
        return ours;
    }

    /** Leaves out the count of an index's entries, which Kafka does not print. */
    private static List<String> ourDump(String file) {
        var printed = new StringWriter();
        int status = Logwright.commandLine()
                .setOut(new PrintWriter(printed))
                .setErr(new PrintWriter(printed))
                .execute("dump-log", "--print-data-log", "--files", file);
        assertThat(status).as(printed::toString).isZero();
        return printed.toString()
                .lines()
                .filter(line -> !line.startsWith("Entries: "))
                .toList();
    }

    /** Kafka's tool reports a mismatch only by printing it, so both of its streams count. */
    private static List<String> kafkasDump(String file) throws IOException {
        PrintStream out = System.out;
        PrintStream err = System.err;
        var printed = new ByteArrayOutputStream();
        try (var capture = new PrintStream(printed, true, UTF_8)) {
            System.setOut(capture);
            System.setErr(capture);
            DumpLogSegments.main(new String[] {"--print-data-log", "--files", file});
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
        return printed.toString(UTF_8)
                .lines()
                .filter(REMARK.asMatchPredicate().negate())
                .toList();
    }
}
