package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.lab.process.BrokerProcess;
import dev.logwright.lab.process.Classes;
import dev.logwright.lab.process.Home;
import dev.logwright.runtime.Address;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a broker's process again and again while the stock producer writes to it. After each restart, every record
 * ever acknowledged must be at the offset that it was acknowledged at. For a soak, set {@code -Dlogwright.rounds=50}.
 */
class KillNineTest {
    private static final int ROUNDS = Integer.getInteger("logwright.rounds", 3);
    private static final String TOPIC = "ledger";
    private static final int PARTITIONS = 3;
    private static final int UNANSWERED_RECORDS = 1000;
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final List<String> CODECS = List.of("none", "lz4", "gzip", "zstd", "snappy");

    /** A segment holds only a few batches, so a kill is likely to fall in or near a roll. */
    private static final Map<String, String> SETTINGS = Map.of(
            "listeners", "PLAINTEXT://127.0.0.1:0",
            "num.partitions", Integer.toString(PARTITIONS),
            "log.segment.bytes", "32768");

    private record Acknowledged(int number, int partition, long offset) {}

    private final Random random = new Random(Seed.value());
    private final Queue<Acknowledged> acknowledged = new ConcurrentLinkedQueue<>();
    private int sent;

    @Test
    void noAcknowledgedRecordIsLostOrMoved(@TempDir Path directory) throws Exception {
        var home = new Home(directory);
        long stored = 0;
        for (int round = 0; round <= ROUNDS; round++) {
            try (var broker = BrokerProcess.launch("the broker", home, SETTINGS, Classes.INHERITED)) {
                Address address = broker.awaitReady();
                if (round > 0) {
                    stored = verifyEverything(address, round);
                }
                if (round < ROUNDS) {
                    writeUntilKilled(broker, address, CODECS.get(round % CODECS.size()));
                }
            }
        }
        long segments = countSegments(home);
        assertThat(segments).as("segments, which must have rolled").isGreaterThan(2L * PARTITIONS);
        assertThat(sent).as("the kills must interrupt some writes").isGreaterThan(acknowledged.size());
        System.out.println(ROUNDS + " kills: " + sent + " records sent, " + acknowledged.size() + " acknowledged, "
                + stored + " stored in " + segments + " segments");
    }

    /** The seed picks how many acknowledgements come before the kill, which finds more records on their way. */
    private void writeUntilKilled(BrokerProcess broker, Address address, String codec) throws InterruptedException {
        int killAfter = 500 + random.nextInt(4000);
        var answered = new AtomicInteger();
        var window = new Semaphore(UNANSWERED_RECORDS);
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                address.toString(),
                "acks",
                "all",
                "enable.idempotence",
                false,
                "compression.type",
                codec,
                "batch.size",
                4096,
                "linger.ms",
                0);
        var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        try {
            while (answered.get() < killAfter) {
                assertThat(window.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                        .as("a live broker acknowledges writes")
                        .isTrue();
                int number = sent++;
                var record = new ProducerRecord<>(TOPIC, number % PARTITIONS, key(number), value(number));
                var unused = producer.send(record, (where, failure) -> {
                    if (failure == null) {
                        acknowledged.add(new Acknowledged(number, where.partition(), where.offset()));
                        answered.incrementAndGet();
                        window.release();
                    }
                });
            }
            broker.kill();
        } finally {
            // Abandons the unanswered records, and waits for the thread that runs the callbacks.
            producer.close(Duration.ofMillis(50));
        }
    }

    /** Reads every partition from its start, checks it against all acknowledgements so far, and counts the records. */
    private long verifyEverything(Address address, int kills) {
        List<List<Integer>> stored = readAll(address);
        assertThat(acknowledged)
                .as(
                        "acknowledged records that are not at their offset after kill %d, with seed %d",
                        kills, Seed.value())
                .filteredOn(record -> {
                    List<Integer> log = stored.get(record.partition());
                    return record.offset() >= log.size() || log.get((int) record.offset()) != record.number();
                })
                .isEmpty();
        return stored.stream().mapToLong(List::size).sum();
    }

    /** Returns the number of the record at each offset of each partition. Even unacknowledged ones must be whole. */
    private static List<List<Integer>> readAll(Address address) {
        List<TopicPartition> partitions = IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(TOPIC, partition))
                .toList();
        List<List<Integer>> stored =
                Stream.<List<Integer>>generate(ArrayList::new).limit(PARTITIONS).toList();
        Map<String, Object> settings = Map.of("bootstrap.servers", address.toString(), "fetch.max.wait.ms", 10);
        try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                assertThat(System.nanoTime() - deadline)
                        .as("the log can be read to its end")
                        .isNegative();
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    List<Integer> log = stored.get(record.partition());
                    int number = ByteBuffer.wrap(record.key()).getInt();
                    assertThat(record.offset()).as("offsets have no gaps").isEqualTo(log.size());
                    assertThat(record.value()).isEqualTo(value(number));
                    log.add(number);
                }
            }
        }
        return stored;
    }

    private static byte[] key(int number) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    }

    /** Returns bytes that depend only on the number, and do not compress. */
    private static byte[] value(int number) {
        var bytes = new SplittableRandom(number);
        byte[] value = new byte[bytes.nextInt(400)];
        bytes.nextBytes(value);
        return value;
    }

    private static long countSegments(Home home) throws IOException {
        try (Stream<Path> files = Files.walk(BrokerProcess.dataDirectory(home))) {
            return files.filter(file -> file.toString().endsWith(".log")).count();
        }
    }
}
