package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A cluster for one class of tests: an embedded broker, or the cluster named by {@code -Dlogwright.bootstrap=HOST:PORT},
 * which may be Apache Kafka. Every topic and group gets a new name, and is left behind, so use a throw-away cluster.
 */
final class AnyCluster implements BeforeAllCallback, AfterAllCallback {
    private EmbeddedCluster embedded;
    private String servers = System.getProperty("logwright.bootstrap");
    private Admin admin;

    @Override
    public void beforeAll(ExtensionContext context) {
        if (servers == null) {
            embedded = EmbeddedCluster.start(1);
            servers = embedded.bootstrapServers();
        }
        admin = new Admin(settings());
    }

    @Override
    public void afterAll(ExtensionContext context) {
        admin.close();
        if (embedded != null) {
            embedded.close();
        }
    }

    static String newName(String stem) {
        return stem + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    static List<TopicPartition> partitions(String topic, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> new TopicPartition(topic, index))
                .toList();
    }

    /** Takes names and values in turn. A later value overrides an earlier one. */
    static Map<String, Object> settingsFor(String servers, Object... pairs) {
        var settings = new TreeMap<String, Object>(Map.of("bootstrap.servers", servers));
        for (int i = 0; i < pairs.length; i += 2) {
            settings.put((String) pairs[i], pairs[i + 1]);
        }
        return settings;
    }

    /** Polls until it has at least so many records. */
    static List<ConsumerRecord<String, String>> read(Consumer<String, String> consumer, int count) {
        var records = new ArrayList<ConsumerRecord<String, String>>();
        while (records.size() < count) {
            ConsumerRecords<String, String> more = consumer.poll(Duration.ofSeconds(30));
            assertThat(more).as("records after the first %d", records.size()).isNotEmpty();
            more.forEach(records::add);
        }
        return records;
    }

    Admin admin() {
        return admin;
    }

    String newTopic(int partitions) {
        return newTopic(partitions, Map.of("retention.ms", "-1"));
    }

    String newTopic(int partitions, Map<String, String> settings) {
        String name = newName("orders");
        admin.createTopic(new NewTopic(name, partitions, 1).withConfigs(settings));
        return name;
    }

    void write(TopicPartition partition, String... values) {
        try (var producer = producer("linger.ms", 0)) {
            for (String value : values) {
                producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), null, value))
                        .join();
            }
        }
    }

    Producer<String, String> producer(Object... pairs) {
        return new Producer<>(settings(pairs), Serializer.string(), Serializer.string());
    }

    Consumer<String, String> consumer(Object... pairs) {
        return new Consumer<>(consumerSettings(pairs), Deserializer.string(), Deserializer.string());
    }

    /** Unless told otherwise, a consumer starts at the beginning, and is quick to hear of a rebalance. */
    Map<String, Object> consumerSettings(Object... pairs) {
        Map<String, Object> settings =
                settings("auto.offset.reset", "earliest", "heartbeat.interval.ms", 50, "fetch.max.wait.ms", 20);
        settings.putAll(settings(pairs));
        return settings;
    }

    Map<String, Object> settings(Object... pairs) {
        return settingsFor(servers, pairs);
    }
}
