package dev.logwright.interop;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.KeyPartitioner;
import dev.logwright.storage.record.RecordBatch;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** kcat, which is librdkafka, and the Java client read each other's records. Needs kcat: {@code -Pnative-clients}. */
@Tag("native-clients")
class KcatTest {
    private static final int RECORDS = 100_000;
    private static final int PARTITIONS = 3;

    @TempDir
    Path directory;

    private StockClients kafka;

    @BeforeEach
    void start() throws Exception {
        kafka = new StockClients(directory.resolve("data"), Map.of());
        kafka.createTopic("orders", PARTITIONS, Map.of("segment.bytes", "200000"));
    }

    @AfterEach
    void stop() {
        kafka.close();
    }

    @Test
    void theJavaClientReadsWhatKcatWroteInOrderAfterARestart() throws Exception {
        kcat(keyedLines(RECORDS), "-P", "-K:", "-X", "partitioner=murmur2_random");
        kafka.restartBroker();

        assertInOrderPerPartition(kafka.readAll("orders").stream()
                .map(record -> record.partition() + " " + record.offset() + " " + record.key() + ":" + record.value()));
    }

    @Test
    void kcatReadsWhatTheJavaClientWroteInOrderAfterARestart() throws Exception {
        try (var producer = kafka.producer(Map.of())) {
            keyedLines(RECORDS).stream()
                    .map(line -> line.split(":", 2))
                    .map(parts -> producer.send(new ProducerRecord<>("orders", parts[0], parts[1])))
                    .toList()
                    .get(RECORDS - 1)
                    .get();
        }
        kafka.restartBroker();

        assertInOrderPerPartition(kcat(List.of(), "-C", "-e", "-f", "%p %o %k:%s\\n").stream());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "snappy", "lz4", "zstd"})
    void kcatCompressesAndBothClientsReadIt(String codec) throws Exception {
        List<String> lines = keyedLines(2_000);
        kcat(lines, "-P", "-p", "0", "-X", "compression.codec=" + codec, "-X", "linger.ms=200");

        byte[] segment = Files.readAllBytes(directory.resolve("data/orders-0/00000000000000000000.log"));
        assertThat(RecordBatch.split(ByteBuffer.wrap(segment)))
                .extracting(batch -> batch.header().compression().label())
                .contains(codec);
        assertThat(kcat(List.of(), "-C", "-e")).isEqualTo(lines);
        assertThat(kafka.readAll("orders")).extracting(record -> record.value()).isEqualTo(lines);
    }

    private static List<String> keyedLines(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> "customer-" + number % 997 + ":order " + number)
                .toList();
    }

    /** Each partition must hold exactly the lines whose keys our partitioner puts there, at consecutive offsets. */
    private static void assertInOrderPerPartition(Stream<String> read) {
        var expected = new TreeMap<Integer, List<String>>();
        for (String line : keyedLines(RECORDS)) {
            byte[] key = line.substring(0, line.indexOf(':')).getBytes(StandardCharsets.UTF_8);
            int partition = KeyPartitioner.partition(key, PARTITIONS);
            List<String> lines = expected.computeIfAbsent(partition, absent -> new ArrayList<>());
            lines.add(partition + " " + lines.size() + " " + line);
        }
        var actual = new TreeMap<Integer, List<String>>();
        read.forEach(line -> actual.computeIfAbsent(line.charAt(0) - '0', absent -> new ArrayList<>())
                .add(line));
        assertThat(actual).hasSize(PARTITIONS).isEqualTo(expected);
    }

    private List<String> kcat(List<String> input, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of("kcat", "-q", "-b", kafka.bootstrap(), "-t", "orders"));
        command.addAll(List.of(arguments));
        Path out = directory.resolve("out");
        Path err = directory.resolve("err");
        Process process = new ProcessBuilder(command)
                .redirectInput(Files.write(directory.resolve("in"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, MINUTES)).as("kcat ends").isTrue();
            assertThat(process.exitValue()).as(Files.readString(err)).isZero();
            return Files.readAllLines(out);
        } finally {
            process.destroyForcibly();
        }
    }
}
