package dev.logwright.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.avro.SchemaRegistry;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.clients.internal.producer.Receipt;
import dev.logwright.clients.mirror.Mirror;
import dev.logwright.clients.mirror.MirrorSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.testkit.Seed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The chapter's classes inside working clients, first in simulated clusters that lose brokers, and then on real ones. */
class ClientsCapstoneTest {
    private static final List<String> ORDERS =
            IntStream.range(0, 200).mapToObj(i -> "order " + i).toList();

    private SimulatedCluster cluster;

    @Test
    void ordersOutliveTheirLeaderAndTheirFirstReader() {
        cluster = SimulatedCluster.start(Seed.value(), 3, Map.of("offsets.topic.num.partitions", "1"));
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        var producer = new ProducerCore(cluster.newClient("shop"), ProducerSettings.of(settings("batch.size=300")));
        var receipts = new ArrayList<CompletableFuture<Receipt>>();
        for (String order : ORDERS) {
            receipts.add(producer.send(new OutgoingRecord(orders.topic(), null, null, order.getBytes(UTF_8))));
            cluster.advance(1);
            if (receipts.size() == ORDERS.size() / 2) {
                cluster.leader(orders).kill();
            }
        }
        cluster.await(producer.flush());
        cluster.heal();

        var read = new ArrayList<String>();
        readInAGroup("first", orders, read, ORDERS.size() / 4);
        readInAGroup("second", orders, read, cluster.read(orders).size());

        assertThat(read.stream().distinct().toList())
                .as("a retry may repeat orders, but never changes their order")
                .isEqualTo(ORDERS);
        assertThat(receipts)
                .as("each order is where its receipt says, so the second reader began just where the first stopped")
                .map(receipt -> read.get((int) receipt.join().offset()))
                .isEqualTo(ORDERS);
        cluster.verify();
    }

    @Test
    void aReaderGoesBackWhenAnUncleanElectionReplacesWhatItHasRead() {
        cluster = SimulatedCluster.start(
                Seed.value(), 3, Map.of("unclean.leader.election.enable", "true", "min.insync.replicas", "1"));
        cluster.trace().expectLosses();
        TopicPartition orders = cluster.createPartition("orders", 2, 3);
        var reader = new ConsumerCore(
                cluster.newClient("reader"), ConsumerSettings.of(settings("auto.offset.reset=earliest")));
        reader.assign(List.of(orders));
        cluster.write(orders, "on both");
        cluster.broker(3).kill();
        cluster.write(orders, "lost");
        assertThat(poll(reader)).containsExactly("on both", "lost");

        cluster.broker(2).kill();
        cluster.start(cluster.broker(3));
        cluster.write(orders, "in its place");
        cluster.write(orders, "after");

        assertThat(poll(reader))
                .as("the new leader has an offset 2 as well, so only its epoch shows that offset 1 has changed")
                .containsExactly("in its place", "after");
    }

    @Test
    @Timeout(120)
    void aMirroredTopicIsReadWithANewerSchemaThanItWasWrittenWith(@TempDir Path directory) {
        Schema old =
                SchemaBuilder.record("Order").fields().requiredInt("number").endRecord();
        Schema newer = SchemaBuilder.record("Order")
                .fields()
                .requiredInt("number")
                .nullableBoolean("gift", false)
                .endRecord();
        var orders = new TopicPartition("orders", 0);
        try (RunningServer here = startBroker(directory.resolve("here"));
                RunningServer there = startBroker(directory.resolve("there"))) {
            var source = Map.of("bootstrap.servers", here.address().toString());
            var target = Map.of("bootstrap.servers", there.address().toString());
            var mirror = new MirrorSettings(
                    "standby",
                    source,
                    target,
                    List.of(orders.topic(), "_logwright_schemas"),
                    null,
                    -1,
                    1000,
                    5000,
                    false);
            try (var registry = new SchemaRegistry(source);
                    var producer = new Producer<>(source, Serializer.string(), registry.valueSerializer())) {
                registry.register("orders-value", newer);
                for (int number = 0; number < 2; number++) {
                    var order =
                            new GenericRecordBuilder(old).set("number", number).build();
                    producer.send(new ProducerRecord<>(orders.topic(), order)).join();
                    Mirror.run(mirror, /* once= */ true, () -> false, news -> {});
                }
            }

            try (var registry = new SchemaRegistry(target);
                    var consumer = new Consumer<>(target, Deserializer.string(), registry.deserializer(newer))) {
                consumer.assign(List.of(orders));
                consumer.seek(orders, 0);
                assertThat(consumer.poll(Duration.ofSeconds(30)))
                        .as("the second run of the mirror copied only what was new")
                        .map(record -> record.value().toString())
                        .containsExactly("{\"number\": 0, \"gift\": false}", "{\"number\": 1, \"gift\": false}");
            }
        }
    }

    private static RunningServer startBroker(Path directory) {
        return RunningServer.start(
                new ServerSettings(Map.of("listeners", "PLAINTEXT://127.0.0.1:0", "log.dirs", directory.toString())));
    }

    private void readInAGroup(String host, TopicPartition partition, List<String> read, int count) {
        var reader = new ConsumerCore(
                cluster.newClient(host),
                ConsumerSettings.of(settings("group.id=shipping auto.offset.reset=earliest max.poll.records=7")));
        reader.group().subscribe(List.of(partition.topic()), handover -> completedFuture(null));
        while (read.size() < count) {
            List<String> more = poll(reader);
            assertThat(more).as("the records after the first %d", read.size()).isNotEmpty();
            read.addAll(more);
        }
        cluster.await(reader.close(30_000));
    }

    private List<String> poll(ConsumerCore reader) {
        cluster.await(reader.awaitRecords(30_000));
        return reader.take((partition, record) -> new String(record.valueBytes(), UTF_8));
    }

    private Map<String, String> settings(String more) {
        return SimulatedCluster.settings("bootstrap.servers=" + cluster.bootstrapServers() + " " + more);
    }
}
