package dev.logwright.soak;

import static org.awaitility.Awaitility.await;

import dev.logwright.interop.Ledger;
import dev.logwright.interop.StockClients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;
import org.awaitility.core.ThrowingRunnable;

/** Makes stock clients of one cluster, and in the end closes those that are to last. */
final class Clients implements AutoCloseable {
    static final int PARTITIONS = Ledger.PARTITIONS;
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** A paused broker closes no connection, so only this timeout, 30 s by default, tells a client to look elsewhere. */
    static final Map<String, Object> IMPATIENT = Map.of("request.timeout.ms", 5000);

    private final String bootstrap;
    private final List<AutoCloseable> lasting = new ArrayList<>();
    private final Admin admin;

    Clients(String bootstrap) {
        this.bootstrap = bootstrap;
        admin = Admin.create(settings(Map.of()));
    }

    String bootstrap() {
        return bootstrap;
    }

    Admin admin() {
        return admin;
    }

    /** Has this closed when the soak ends. */
    <C extends AutoCloseable> C keep(C client) {
        lasting.add(client);
        return client;
    }

    void createTopic(String name, Map<String, String> settings) throws ExecutionException, InterruptedException {
        var topic = new NewTopic(name, PARTITIONS, (short) Faults.BROKERS).configs(settings);
        admin.createTopics(List.of(topic)).all().get();
    }

    static List<TopicPartition> partitionsOf(String topic) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(index -> new TopicPartition(topic, index))
                .toList();
    }

    KafkaProducer<String, String> producer(Map<String, Object> more) {
        return new KafkaProducer<>(settings(more), new StringSerializer(), new StringSerializer());
    }

    KafkaConsumer<String, String> consumer(Map<String, Object> more) {
        return new KafkaConsumer<>(consumerSettings(more), new StringDeserializer(), new StringDeserializer());
    }

    Map<String, Object> consumerSettings(Map<String, Object> more) {
        Map<String, Object> settings = settings(more);
        settings.putIfAbsent("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", false);
        return settings;
    }

    /** Reads what is committed in a topic, with a new consumer. */
    List<ConsumerRecord<String, String>> readAll(String topic) {
        try (var consumer = consumer(Map.of("isolation.level", "read_committed"))) {
            return StockClients.readAll(consumer, topic);
        }
    }

    /** Checks in the caller's thread, since a consumer belongs to one. */
    static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE).pollInSameThread().untilAsserted(assertion);
    }

    private Map<String, Object> settings(Map<String, Object> more) {
        var settings = new HashMap<>(IMPATIENT);
        settings.put("bootstrap.servers", bootstrap);
        settings.putAll(more);
        return settings;
    }

    @Override
    public void close() {
        lasting.forEach(client -> Utils.closeQuietly(client, "a client"));
        admin.close(Duration.ZERO);
    }
}
