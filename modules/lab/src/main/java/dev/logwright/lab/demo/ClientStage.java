package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.clients.internal.producer.Receipt;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** A simulated cluster with one partition, on brokers 2 and 3, and the cores of clients for it. */
final class ClientStage {
    private static final long SEED = 9;

    final SimulatedCluster cluster;
    final TopicPartition orders;
    private int clients;

    /** Settings, here and below, are written as {@code name=value} with spaces between them. */
    ClientStage(String brokerSettings) {
        cluster = SimulatedCluster.start(
                SEED, 3, SimulatedCluster.settings("offsets.topic.num.partitions=1 " + brokerSettings));
        orders = cluster.createPartition("orders", 2, 3);
    }

    ProducerCore producer(String settings) {
        return new ProducerCore(cluster.newClient("client" + ++clients), ProducerSettings.of(settings(settings)));
    }

    /** Returns a consumer that has been assigned the partition. */
    ConsumerCore consumer(String settings) {
        var consumer =
                new ConsumerCore(cluster.newClient("client" + ++clients), ConsumerSettings.of(settings(settings)));
        consumer.assign(List.of(orders));
        return consumer;
    }

    CompletableFuture<Receipt> send(ProducerCore producer, String value) {
        return producer.send(new OutgoingRecord(orders.topic(), orders.partition(), null, value.getBytes(UTF_8)));
    }

    /** Returns each record as its offset and its value. */
    List<String> poll(ConsumerCore consumer) {
        cluster.await(consumer.awaitRecords(10_000));
        return consumer.take((partition, record) ->
                record.offset() + " " + new String(Objects.requireNonNull(record.valueBytes()), UTF_8));
    }

    Map<String, String> settings(String more) {
        return SimulatedCluster.settings("bootstrap.servers=" + cluster.bootstrapServers() + " " + more);
    }
}
