package dev.logwright.examples.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Feeds the job lines, counts their words itself, and checks every count that the job commits. */
final class Audit implements AutoCloseable {
    private static final List<String> WORDS = List.of("log", "offset", "leader", "epoch", "marker", "größe", "日志");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Job job;
    private final KafkaProducer<String, String> producer;
    private final KafkaConsumer<String, String> consumer;
    private final Random random = new Random(Seed.value());
    private final List<Future<?>> sends = new ArrayList<>();
    private final Map<String, Long> written = new TreeMap<>();
    private final Map<String, Long> counted = new TreeMap<>();

    Audit(String bootstrap, Job job) {
        this.job = job;
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", bootstrap), new StringSerializer(), new StringSerializer());
        consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers", bootstrap,
                        "isolation.level", "read_committed",
                        "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer());
        consumer.assign(consumer.partitionsFor("counts").stream()
                .map(partition -> new TopicPartition("counts", partition.partition()))
                .toList());
    }

    /** Keeps writing until the job has counted all that was written before. It is left with work in hand. */
    void writeUntilTheJobCatchesUp() {
        writeLine();
        Map<String, Long> goal = Map.copyOf(written);
        until(() -> {
            writeLine();
            read();
            return goal.keySet().stream().allMatch(word -> counted.getOrDefault(word, 0L) >= goal.get(word));
        });
    }

    void awaitExactCounts() {
        assertThat(sends).allSatisfy(send -> assertThat(send).succeedsWithin(PATIENCE));
        until(() -> {
            read();
            return counted.equals(written);
        });
    }

    long words() {
        return written.values().stream().mapToLong(Long::longValue).sum();
    }

    private void writeLine() {
        List<String> words =
                random.ints(10, 0, WORDS.size()).mapToObj(WORDS::get).toList();
        words.forEach(word -> written.merge(word, 1L, Long::sum));
        String line = " LOG, " + String.join(" ", words) + ".";
        written.merge("log", 1L, Long::sum);
        sends.add(producer.send(new ProducerRecord<>("lines", Integer.toString(sends.size()), line)));
    }

    private void read() throws IOException {
        job.requireRunning();
        for (var record : consumer.poll(Duration.ofMillis(5))) {
            assertThat(Long.parseLong(record.value()))
                    .as("the next count of '%s', at offset %d", record.key(), record.offset())
                    .isEqualTo(counted.merge(record.key(), 1L, Long::sum))
                    .isLessThanOrEqualTo(written.getOrDefault(record.key(), 0L));
        }
    }

    private void until(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(5))
                .atMost(PATIENCE)
                .until(condition);
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        consumer.close();
    }
}
