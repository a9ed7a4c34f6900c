package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.testkit.Seed;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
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

/** Numbered records, sent by the stock producer at {@code acks=all}, and the proof that none acknowledged is lost. */
public final class Ledger {
    public static final String TOPIC = "ledger";
    public static final int PARTITIONS = 3;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** The time is {@link System#nanoTime}'s. */
    public record Acknowledged(int number, int partition, long offset, long time) {}

    private final Queue<Acknowledged> acknowledged = new ConcurrentLinkedQueue<>();
    private final AtomicInteger sent = new AtomicInteger();

    public static KafkaProducer<byte[], byte[]> producer(String bootstrap, Map<String, Object> more) {
        var settings = new HashMap<>(more);
        settings.putAll(Map.of("bootstrap.servers", bootstrap, "acks", "all"));
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Sends the next record, to the next partition. */
    public void send(KafkaProducer<byte[], byte[]> producer, Runnable onAcknowledged) {
        int number = sent.getAndIncrement();
        var record = new ProducerRecord<>(TOPIC, number % PARTITIONS, key(number), value(number));
        var unused = producer.send(record, (where, failure) -> {
            if (failure == null) {
                acknowledged.add(new Acknowledged(number, where.partition(), where.offset(), System.nanoTime()));
                onAcknowledged.run();
            }
        });
    }

    public int sent() {
        return sent.get();
    }

    /** Returns the acknowledgements in the order in which they came. */
    public Stream<Acknowledged> acknowledged() {
        return acknowledged.stream();
    }

    /** Reads every partition from its start, checks it against all acknowledgements so far, and counts the records. */
    public long verify(String bootstrap, String when) {
        List<Acknowledged> promised = List.copyOf(acknowledged);
        List<List<Integer>> stored = readAll(bootstrap);
        assertThat(promised)
                .as("acknowledged records that are not at their offset %s, with seed %d", when, Seed.value())
                .filteredOn(record -> {
                    List<Integer> log = stored.get(record.partition());
                    return record.offset() >= log.size() || log.get((int) record.offset()) != record.number();
                })
                .isEmpty();
        assertThat(stored.stream().flatMap(List::stream))
                .as("the producer is idempotent, so no retry is stored twice %s", when)
                .doesNotHaveDuplicates();
        return stored.stream().mapToLong(List::size).sum();
    }

    /** Returns the number of the record at each offset of each partition. Even unacknowledged ones must be whole. */
    private static List<List<Integer>> readAll(String bootstrap) {
        List<TopicPartition> partitions = IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(TOPIC, partition))
                .toList();
        List<List<Integer>> stored =
                Stream.<List<Integer>>generate(ArrayList::new).limit(PARTITIONS).toList();
        Map<String, Object> settings = Map.of("bootstrap.servers", bootstrap, "fetch.max.wait.ms", 10);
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
                    int number = numberOf(record);
                    assertThat(record.offset()).as("offsets have no gaps").isEqualTo(log.size());
                    assertThat(record.value()).isEqualTo(value(number));
                    log.add(number);
                }
            }
        }
        return stored;
    }

    public static int numberOf(ConsumerRecord<byte[], byte[]> record) {
        return ByteBuffer.wrap(record.key()).getInt();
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
}
