package dev.logwright.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.pubsub.TopicPartition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunningTotalsTest {
    @Test
    void aQueryAddsUpPaymentsAndGoesOnFromItsCheckpointAfterABrokerIsLost(@TempDir Path checkpoint) throws Exception {
        try (var cluster = EmbeddedCluster.start(3);
                var spark = RunningTotals.session()) {
            cluster.createTopic("payments", 3);
            cluster.createTopic("totals", 1);
            String bootstrap = cluster.bootstrapServers();

            pay(bootstrap, "rent:700", "food:30", "food:12", "food:a lot");
            var query = RunningTotals.start(spark, bootstrap, checkpoint);
            query.processAllAvailable();
            query.stop();
            assertThat(totals(bootstrap)).containsExactlyInAnyOrder("rent:700", "food:42");

            pay(bootstrap, "food:-2", "books:25");
            cluster.kill(cluster.leader("totals", 0));
            var successor = RunningTotals.start(spark, bootstrap, checkpoint);
            successor.processAllAvailable();
            successor.stop();
            assertThat(totals(bootstrap)).containsExactlyInAnyOrder("rent:700", "food:42", "food:40", "books:25");
        }
    }

    private static void pay(String bootstrap, String... payments) {
        try (var producer =
                new Producer<>(Map.of("bootstrap.servers", bootstrap), Serializer.string(), Serializer.string())) {
            for (String payment : payments) {
                String[] parts = payment.split(":", 2);
                producer.send(new ProducerRecord<>("payments", parts[0], parts[1]))
                        .join();
            }
        }
    }

    private static List<String> totals(String bootstrap) {
        var settings = Map.of("bootstrap.servers", bootstrap, "auto.offset.reset", "earliest");
        var partition = new TopicPartition("totals", 0);
        List<String> totals = new ArrayList<>();
        try (var consumer = new Consumer<>(settings, Deserializer.string(), Deserializer.string())) {
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            await().atMost(Duration.ofMinutes(1)).until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(total -> totals.add(total.key() + ":" + total.value()));
                return consumer.position(partition) >= end;
            });
        }
        return totals;
    }
}
