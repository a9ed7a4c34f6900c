package dev.logwright.clients;

import static dev.logwright.clients.AnyCluster.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The public clients and a broker of their own, which they can describe and outlive. */
@Timeout(120)
class LocalClientsTest {
    private static final String TOPIC = "orders";
    private static final List<TopicPartition> PARTITIONS = IntStream.range(0, 3)
            .mapToObj(index -> new TopicPartition(TOPIC, index))
            .toList();
    private static final TopicPartition FIRST = PARTITIONS.get(0);

    private LocalBroker broker;

    @BeforeEach
    void startBroker(@TempDir Path directory) {
        broker = new LocalBroker(directory);
        try (Admin admin = broker.admin()) {
            admin.createTopic(new NewTopic(TOPIC, PARTITIONS.size(), 1));
        }
    }

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    void theAdminClientDescribesWhatItMade() {
        try (Admin admin = broker.admin()) {
            admin.createTopic(new NewTopic("audit", -1, -1));
            Node node = admin.describeCluster().controller().orElseThrow();

            assertThat(admin.describeCluster().nodes()).containsExactly(node);
            assertThat(new Address(node.host(), node.port())).isEqualTo(broker.address());
            assertThat(admin.listTopics()).containsExactly("audit", TOPIC);
            assertThat(admin.describeTopic(TOPIC).partitions())
                    .allSatisfy(partition -> {
                        assertThat(partition.leader()).hasValue(node.id());
                        assertThat(partition.replicas()).containsExactly(node.id());
                        assertThat(partition.inSyncReplicas()).containsExactly(node.id());
                    })
                    .map(PartitionInfo::partition)
                    .containsExactly(0, 1, 2);
        }
    }

    @Test
    void theSameClientsCarryOnAfterARestart() {
        try (var producer = broker.producer();
                var consumer = broker.consumer("auto.offset.reset", "earliest")) {
            consumer.assign(List.of(FIRST));
            var before = producer.send(new ProducerRecord<>(TOPIC, 0, null, "before"));
            producer.flush();
            assertThat(before.getNow(null)).hasToString("orders-0@0");
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("before");

            broker.restart();

            assertThat(producer.send(new ProducerRecord<>(TOPIC, 0, null, "after"))
                            .join())
                    .hasToString("orders-0@1");
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("after");
            assertThat(consumer.position(FIRST)).isEqualTo(2);
            assertThat(consumer.beginningOffsets(List.of(FIRST))).containsExactly(entry(FIRST, 0L));
            assertThat(consumer.endOffsets(PARTITIONS).values()).containsExactly(2L, 0L, 0L);
            consumer.seek(FIRST, 1);
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("after");
        }
    }
}
