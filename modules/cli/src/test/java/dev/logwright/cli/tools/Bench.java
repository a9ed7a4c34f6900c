package dev.logwright.cli.tools;

import static org.awaitility.Awaitility.await;

import dev.logwright.clients.Admin;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.embedded.EmbeddedCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A cluster for one class of tests, and the tools aimed at it. With {@code -Dlogwright.bootstrap=HOST:PORT} it is that
 * cluster, which should be a throw-away one, with the same settings as here.
 */
final class Bench implements BeforeAllCallback, AfterAllCallback {
    private static final String OUTSIDE = System.getProperty("logwright.bootstrap");

    /** An outside cluster still has the topics of earlier runs. */
    private static final AtomicLong NAMES = new AtomicLong(System.currentTimeMillis() / 10 % 2_000_000_000);

    private final int brokers;
    private EmbeddedCluster embedded;
    private Admin admin;

    Bench(int brokers) {
        this.brokers = brokers;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        if (OUTSIDE == null) {
            embedded = EmbeddedCluster.start(brokers, Map.of("auto.create.topics.enable", "false"));
        }
        admin = new Admin(Map.of("bootstrap.servers", servers()));
    }

    @Override
    public void afterAll(ExtensionContext context) {
        admin.close();
        if (embedded != null) {
            embedded.close();
        }
    }

    String servers() {
        return OUTSIDE != null ? OUTSIDE : embedded.bootstrapServers();
    }

    Admin admin() {
        return admin;
    }

    static String name(String stem) {
        return stem + "-" + Long.toString(NAMES.incrementAndGet(), 36);
    }

    /** Makes a topic, and puts the lines of each argument in a partition of its own, stamped 1000, 2000 and so on. */
    String topic(String... partitions) {
        String topic = name("orders");
        admin.createTopic(new NewTopic(topic, partitions.length, 1).withConfigs(Map.of("retention.ms", "-1")));
        try (var producer =
                new Producer<>(Map.of("bootstrap.servers", servers()), Serializer.string(), Serializer.string())) {
            for (int partition = 0; partition < partitions.length; partition++) {
                long time = 0;
                for (String line : partitions[partition].lines().toList()) {
                    time += 1000;
                    producer.send(new ProducerRecord<>(topic, partition, time, null, line))
                            .join();
                }
            }
        }
        return topic;
    }

    /** Joins a group, and returns once it has its partitions. */
    Consumer<String, String> member(String group, String topic, Map<String, String> more) {
        var settings = new TreeMap<>(more);
        settings.putAll(Map.of("bootstrap.servers", servers(), "group.id", group, "enable.auto.commit", "false"));
        var consumer = new Consumer<>(settings, Deserializer.string(), Deserializer.string());
        consumer.subscribe(List.of(topic));
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(60))
                .until(() -> {
                    consumer.poll(Duration.ofMillis(20));
                    return !consumer.assignment().isEmpty();
                });
        return consumer;
    }

    Outcome run(String words, Object... values) {
        return Invocation.of(servers(), words, values).run();
    }

    Invocation command(String words, Object... values) {
        return Invocation.of(servers(), words, values);
    }
}
