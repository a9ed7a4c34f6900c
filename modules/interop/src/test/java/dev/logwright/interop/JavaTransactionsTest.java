package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** The stock producer's transactions, over three partitions on three brokers. */
@WithCluster(brokers = 3, settings = "transaction.state.log.num.partitions=3")
class JavaTransactionsTest {
    private EmbeddedCluster cluster;
    private String name;

    @BeforeEach
    void createTopic(EmbeddedCluster given, TestInfo test) {
        cluster = given;
        name = test.getTestMethod().orElseThrow().getName();
        cluster.createTopic(name, 3);
    }

    @Test
    void onlyWhatWasCommittedIsReadAtReadCommitted() throws Exception {
        try (var producer = producer(60_000)) {
            write(producer, "a");
            producer.commitTransaction();
            write(producer, "b");
            producer.abortTransaction();
            write(producer, "c");
            producer.commitTransaction();
        }
        assertThat(readUntil("c", "read_committed")).containsExactlyInAnyOrder("a", "a", "a", "c", "c", "c");
        assertThat(readUntil("c", "read_uncommitted")).hasSize(9);
    }

    @Test
    void aSuccessorAbortsWhatWasOpenAndFencesTheZombie() throws Exception {
        try (var zombie = producer(60_000)) {
            write(zombie, "a");
            try (var successor = producer(60_000)) {
                assertThatThrownBy(zombie::commitTransaction).isInstanceOf(ProducerFencedException.class);
                write(successor, "b");
                successor.commitTransaction();
            }
        }
        assertThat(readUntil("b", "read_committed")).containsExactly("b", "b", "b");
    }

    @Test
    void anAbandonedTransactionHoldsReadersUpOnlyUntilItsTimeout() throws Exception {
        try (var slow = producer(1_000);
                var plain = new KafkaProducer<>(
                        Map.of("bootstrap.servers", cluster.bootstrapServers()),
                        new StringSerializer(),
                        new StringSerializer())) {
            write(slow, "a");
            sendToAll(plain, "b");
            assertThat(readUntil("b", "read_committed")).containsExactly("b", "b", "b");
        }
    }

    @Test
    void offsetsCountOnlyIfTheirTransactionCommits() {
        var partition = new TopicPartition(name, 0);
        try (var producer = producer(60_000);
                var consumer = consumer("read_committed")) {
            for (long offset : new long[] {5, 9}) {
                producer.beginTransaction();
                producer.sendOffsetsToTransaction(
                        Map.of(partition, new OffsetAndMetadata(offset)), consumer.groupMetadata());
                if (offset == 5) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
                assertThat(consumer.committed(Set.of(partition)).get(partition).offset())
                        .isEqualTo(5);
            }
        }
    }

    private KafkaProducer<String, String> producer(int timeoutMillis) {
        var producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        cluster.bootstrapServers(),
                        "transactional.id",
                        name,
                        "transaction.timeout.ms",
                        timeoutMillis),
                new StringSerializer(),
                new StringSerializer());
        producer.initTransactions();
        return producer;
    }

    private KafkaConsumer<String, String> consumer(String isolation) {
        return new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        cluster.bootstrapServers(),
                        "group.id",
                        name,
                        "enable.auto.commit",
                        false,
                        "isolation.level",
                        isolation,
                        "fetch.max.wait.ms",
                        20),
                new StringDeserializer(),
                new StringDeserializer());
    }

    private void write(KafkaProducer<String, String> producer, String value) throws Exception {
        producer.beginTransaction();
        sendToAll(producer, value);
    }

    private void sendToAll(KafkaProducer<String, String> producer, String value) throws Exception {
        for (int partition = 0; partition < 3; partition++) {
            producer.send(new ProducerRecord<>(name, partition, null, value)).get();
        }
    }

    /** Reads until every partition has given this value. */
    private List<String> readUntil(String last, String isolation) {
        var values = new ArrayList<String>();
        try (var consumer = consumer(isolation)) {
            var partitions =
                    List.of(new TopicPartition(name, 0), new TopicPartition(name, 1), new TopicPartition(name, 2));
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            await().pollInSameThread().atMost(Duration.ofSeconds(60)).until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
                return values.stream().filter(last::equals).count() == 3;
            });
        }
        return values;
    }
}
