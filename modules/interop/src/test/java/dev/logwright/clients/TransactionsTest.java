package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** Transactions through the public classes, with the stock client on the other side. */
@WithCluster(
        brokers = 1,
        settings = {
            "transaction.state.log.num.partitions=1",
            "offsets.topic.num.partitions=1",
            "group.initial.rebalance.delay.ms=0"
        })
class TransactionsTest {
    private static final Duration POLL = Duration.ofMillis(50);

    private String servers;
    private String name;
    private TopicPartition partition;

    @BeforeEach
    void createTopic(EmbeddedCluster cluster, TestInfo test) {
        servers = cluster.bootstrapServers();
        name = test.getTestMethod().orElseThrow().getName();
        partition = new TopicPartition(name, 0);
        cluster.createTopic(name, 1);
    }

    @Test
    void theStockConsumerReadsWhatWeCommitted() {
        try (var producer = producer()) {
            write(producer, "aborted");
            producer.abortTransaction();
            write(producer, "committed");
            producer.commitTransaction();
        }
        try (var stock = new KafkaConsumer<>(reading(), new StringDeserializer(), new StringDeserializer())) {
            stock.assign(List.of(new org.apache.kafka.common.TopicPartition(name, 0)));
            assertThat(await().until(() -> stock.poll(POLL), records -> !records.isEmpty()))
                    .extracting(record -> record.value())
                    .containsExactly("committed");
        }
    }

    @Test
    void weReadWhatTheStockProducerCommittedAndStopAtWhatIsOpen() {
        try (var stock = new KafkaProducer<>(writing(), new StringSerializer(), new StringSerializer());
                var consumer = consumer()) {
            stock.initTransactions();
            for (String value : List.of("committed", "aborted", "open")) {
                stock.beginTransaction();
                var unused = stock.send(new org.apache.kafka.clients.producer.ProducerRecord<>(name, value));
                stock.flush();
                if (value.equals("committed")) {
                    stock.commitTransaction();
                } else if (value.equals("aborted")) {
                    stock.abortTransaction();
                }
            }
            consumer.assign(List.of(partition));

            assertThat(next(consumer)).containsExactly("committed");
            assertThat(consumer.position(partition)).isEqualTo(4);
            assertThat(consumer.endOffsets(List.of(partition))).containsEntry(partition, 4L);
            stock.commitTransaction();
            assertThat(next(consumer)).containsExactly("open");
        }
    }

    @Test
    void aZombieIsToldThatItIsFenced() {
        try (var zombie = producer()) {
            write(zombie, "a");
            producer().close();
            assertThatThrownBy(zombie::commitTransaction)
                    .isInstanceOfSatisfying(
                            ProducerFencedException.class,
                            e -> assertThat(e.isInDoubt()).isFalse());
            assertThatThrownBy(zombie::abortTransaction).isInstanceOf(ProducerFencedException.class);
        }
    }

    @Test
    void aTransactionCannotCommitWithoutARecordThatWasRefused() {
        try (var producer = producer()) {
            assertThatThrownBy(producer::commitTransaction)
                    .hasMessage("cannot commit the transaction: no transaction is open");
            assertThatThrownBy(producer.send(new ProducerRecord<>(name, "a"))::join)
                    .hasMessageContaining("no transaction is open");
            write(producer, "a");
            assertThat(producer.send(new ProducerRecord<>(name, "x".repeat(2 << 20))))
                    .isCompletedExceptionally();
            assertThatThrownBy(producer::commitTransaction).hasMessageContaining("max.request.size");
            producer.abortTransaction();
        }
    }

    @Test
    void offsetsShareTheFateOfTheTransactionAndAFormerMemberSendsNone() {
        try (var producer = producer();
                var consumer = consumer()) {
            write(producer, "a");
            producer.commitTransaction();
            consumer.subscribe(List.of(name));
            next(consumer);
            ConsumerGroupMetadata member = consumer.groupMetadata();

            producer.beginTransaction();
            producer.sendOffsetsToTransaction(Map.of(partition, new OffsetAndMetadata(1)), member);
            producer.commitTransaction();
            producer.beginTransaction();
            producer.sendOffsetsToTransaction(Map.of(partition, new OffsetAndMetadata(2)), member);
            producer.abortTransaction();
            assertThat(consumer.committed(List.of(partition)).get(partition).offset())
                    .isEqualTo(1);

            consumer.unsubscribe();
            producer.beginTransaction();
            assertThatThrownBy(() ->
                            producer.sendOffsetsToTransaction(Map.of(partition, new OffsetAndMetadata(2)), member))
                    .isInstanceOf(CommitFailedException.class);
            producer.abortTransaction();
        }
    }

    private Map<String, Object> writing() {
        return Map.of("bootstrap.servers", servers, "transactional.id", name);
    }

    private Map<String, Object> reading() {
        return Map.of(
                "bootstrap.servers",
                servers,
                "group.id",
                name,
                "enable.auto.commit",
                "false",
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed",
                "fetch.max.wait.ms",
                "50");
    }

    private Producer<String, String> producer() {
        var producer = new Producer<>(writing(), Serializer.string(), Serializer.string());
        producer.initTransactions();
        return producer;
    }

    private Consumer<String, String> consumer() {
        return new Consumer<>(reading(), Deserializer.string(), Deserializer.string());
    }

    private void write(Producer<String, String> producer, String value) {
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(name, value)).join();
    }

    private static List<String> next(Consumer<String, String> consumer) {
        var values = new ArrayList<String>();
        await().until(() -> consumer.poll(POLL), records -> !records.isEmpty())
                .forEach(record -> values.add(record.value()));
        return values;
    }
}
