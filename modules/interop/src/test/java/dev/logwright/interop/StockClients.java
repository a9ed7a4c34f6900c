package dev.logwright.interop;

import static org.awaitility.Awaitility.await;

import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A Logwright broker on a real disk and socket, and Apache Kafka's Java clients pointed at it. */
public final class StockClients implements AutoCloseable {
    private final Map<String, String> settings;
    private RunningServer server;

    StockClients(Path directory, Map<String, String> brokerSettings) {
        settings = new HashMap<>(brokerSettings);
        settings.put("log.dirs", directory.toString());
        settings.put("listeners", "PLAINTEXT://127.0.0.1:0");
        server = RunningServer.start(new ServerSettings(settings));
    }

    String bootstrap() {
        return server.address().toString();
    }

    /** The broker comes back on another port, so clients must be made afresh. */
    void restartBroker() {
        server.close();
        server = RunningServer.start(new ServerSettings(settings));
    }

    Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", bootstrap()));
    }

    void createTopic(String name, int partitions, Map<String, String> topicSettings) throws Exception {
        try (Admin admin = admin()) {
            var topic = new NewTopic(name, partitions, (short) 1).configs(topicSettings);
            admin.createTopics(List.of(topic)).all().get();
        }
    }

    KafkaProducer<String, String> producer(Map<String, Object> more) {
        var config = new HashMap<>(more);
        config.put("bootstrap.servers", bootstrap());
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    KafkaConsumer<String, String> consumer(Map<String, Object> more) {
        var config = new HashMap<>(more);
        config.put("bootstrap.servers", bootstrap());
        config.putIfAbsent("fetch.max.wait.ms", "20"); // Closing a consumer waits for its last fetch.
        return new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
    }

    /** Reads a topic from its start to its present end. */
    List<ConsumerRecord<String, String>> readAll(String topic) {
        try (var consumer = consumer(Map.of("auto.offset.reset", "earliest"))) {
            return readAll(consumer, topic);
        }
    }

    /** The same, with a consumer of any cluster that resets to the earliest offset. */
    public static List<ConsumerRecord<String, String>> readAll(KafkaConsumer<String, String> consumer, String topic) {
        List<TopicPartition> partitions = IntStream.range(
                        0, consumer.partitionsFor(topic).size())
                .mapToObj(index -> new TopicPartition(topic, index))
                .toList();
        consumer.assign(partitions);
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        var records = new ArrayList<ConsumerRecord<String, String>>();
        await().atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    consumer.poll(Duration.ofMillis(50)).forEach(records::add);
                    return partitions.stream().allMatch(each -> consumer.position(each) >= ends.get(each));
                });
        return records;
    }

    @Override
    public void close() {
        server.close();
    }
}
