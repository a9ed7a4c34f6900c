package dev.logwright.broker;

import static dev.logwright.broker.SimulatedBroker.batch;
import static dev.logwright.broker.SimulatedBroker.fetch;
import static dev.logwright.broker.SimulatedBroker.outcomes;
import static dev.logwright.broker.SimulatedBroker.produce;
import static dev.logwright.broker.SimulatedBroker.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.Admin;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All five classes inside a broker: first in simulation, where time is exact, and then on a real port and disk. */
class BrokerCapstoneTest {
    private static final int ALL = -1;
    private static final int ROOMY = 1_000_000;

    /** Simulated time for a request to reach the broker and its reply to come back. */
    private static final int ROUND_TRIP = 200;

    private SimulatedBroker broker;
    private ClientConnection writer;
    private ClientConnection reader;

    @BeforeEach
    void startABroker() {
        broker = new SimulatedBroker();
        broker.createTopic("orders", 2);
        writer = broker.connect();
        reader = broker.connect();
    }

    @Test
    void metadataLeadsAClientToTheBroker() {
        var topics = List.of(new Metadata.TopicRequest("orders"), new Metadata.TopicRequest("nowhere"));

        var map = broker.await(reader.send(Metadata.API, new Metadata.Request(topics, false, false, false)));

        assertThat(map.brokers())
                .as("the one broker, and where to find it")
                .isEqualTo(List.of(new Metadata.Broker(
                        1, broker.address().host(), broker.address().port(), null)));
        assertThat(map.topics().stream().map(Metadata.TopicResponse::error).toList())
                .as("the errors of orders, which exists, and nowhere, which does not")
                .isEqualTo(List.of(ErrorCode.NONE, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION));
        assertThat(map.topics().get(0).partitions().stream()
                        .map(partition -> partition.index() + " is led by " + partition.leaderId())
                        .toList())
                .as("the partitions of orders")
                .isEqualTo(List.of("0 is led by 1", "1 is led by 1"));
    }

    /** A write to audit waits for the disk, so the writes to orders behind it finish first. */
    @Test
    void pipelinedWritesAreAnsweredInOrder() {
        broker.createTopic("audit", 1, new CreateTopics.Config("flush.messages", "1"));
        List<CompletableFuture<Produce.Response>> replies = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int round = 0; round < 20; round++) {
            replies.add(writer.send(Produce.API, produce(ALL, "audit", batch("slow"))));
            var unused = writer.sendWithoutReply(Produce.API, produce(0, "orders", batch("silent")));
            replies.add(writer.send(Produce.API, produce(1, "orders", batch("quick"))));
            expected.add("audit [offset " + round + "]");
            expected.add("orders [offset " + (2 * round + 1) + "]");
        }

        assertThat(replies.stream()
                        .map(broker::await)
                        .map(reply -> reply.topics().get(0).name() + " " + outcomes(reply))
                        .toList())
                .as("the replies to 20 rounds of: a slow write, one with acks=0, and a quick one")
                .isEqualTo(expected);
    }

    @Test
    void aRefusedBatchLeavesNoTraceAndHarmsNoOther() {
        ByteBuffer damaged = batch("damaged");
        damaged.put(damaged.limit() - 2, (byte) '?');

        assertThat(write(damaged, batch("sound")))
                .as("one request, with a damaged batch for partition 0 and a sound one for partition 1")
                .isEqualTo(List.of("CORRUPT_MESSAGE", "offset 0"));
        assertThat(write(batch("again")))
                .as("the refused batch used up no offset")
                .isEqualTo(List.of("offset 0"));
        assertThat(read(ROOMY, 0, 0))
                .as("what a consumer finds")
                .isEqualTo(List.of(List.of("again"), List.of("sound")));
    }

    @Test
    void aBatchOverTheFetchLimitsDoesNotStopAConsumer() {
        String large = "x".repeat(200);
        write(batch(large), batch(large));

        assertThat(read(100, 0, 0))
                .as("with limits of 100 bytes, the first partition gives its batch and the second waits its turn")
                .isEqualTo(List.of(List.of(large), List.of()));
        assertThat(read(100, 1, 0))
                .as("the first partition has no more, so the second gives its batch")
                .isEqualTo(List.of(List.of(), List.of(large)));
    }

    @Test
    void aLongPollIsWokenByTheWriteThatGivesItEnough() {
        int twoBatches = 2 * batch("a").remaining();
        var poll = reader.send(Fetch.API, fetch(30_000, twoBatches, ROOMY, "orders", 0, 0));

        expectAnswered(false, poll, 1_000, "the topic is empty");
        write(batch("a"));
        expectAnswered(false, poll, 1_000, "one batch is half of minBytes");
        write(batch("b"), batch("c"));
        expectAnswered(true, poll, ROUND_TRIP, "minBytes has arrived, long before the timeout");
        assertThat(values(poll.join())).as("what it returns").isEqualTo(List.of(List.of("a", "b"), List.of("c")));
    }

    @Test
    void aLongPollThatTimesOutReturnsWhatThereIs() {
        write(batch("a"));
        var poll = reader.send(Fetch.API, fetch(5_000, 1_000, ROOMY, "orders", 0, 0));

        expectAnswered(false, poll, 4_999, "there is less than minBytes, and its 5 seconds are not up");
        expectAnswered(true, poll, ROUND_TRIP, "its 5 seconds are up");
        assertThat(values(poll.join())).as("what it returns").isEqualTo(List.of(List.of("a"), List.of()));
    }

    @Test
    void aFetchWithAnErrorDoesNotWait() {
        var poll = reader.send(Fetch.API, fetch(30_000, 1, ROOMY, "orders", 0, 7, 0));

        expectAnswered(true, poll, ROUND_TRIP, "partition 1 has no offset 7, and there is no partition 2");
        assertThat(values(poll.join()))
                .as("each partition has its own answer")
                .isEqualTo(List.of(List.of(), List.of("OFFSET_OUT_OF_RANGE"), List.of("UNKNOWN_TOPIC_OR_PARTITION")));
    }

    @Test
    void realClientsGetBackWhatTheySentOverARealSocket(@TempDir Path data) {
        List<String> sent =
                IntStream.range(0, 1_000).mapToObj(i -> "order " + i).toList();
        var server = RunningServer.start(
                new ServerSettings(Map.of("listeners", "PLAINTEXT://127.0.0.1:0", "log.dirs", data.toString())));
        try {
            String address = server.address().toString();
            send(address, sent);

            assertThat(receive(address, sent.size()))
                    .as("what a consumer reads, with a partition limit smaller than any batch")
                    .isEqualTo(sent);
        } finally {
            server.close(); // If a bug stopped the broker, this throws it in place of the client's timeout.
        }
    }

    private static void send(String address, List<String> values) {
        var settings = Map.of(
                "bootstrap.servers",
                address,
                "batch.size",
                500,
                "compression.type",
                "gzip",
                "delivery.timeout.ms",
                8_000);
        try (var admin = new Admin(Map.of("bootstrap.servers", address, "default.api.timeout.ms", 8_000));
                var producer = new Producer<>(settings, Serializer.string(), Serializer.string())) {
            admin.createTopic(new NewTopic("orders", 1, 1));
            values.stream()
                    .map(value -> producer.send(new ProducerRecord<>("orders", value)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private static List<String> receive(String address, int count) {
        var settings =
                Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest", "max.partition.fetch.bytes", 10);
        List<String> received = new ArrayList<>();
        try (var consumer = new Consumer<>(settings, Deserializer.string(), Deserializer.string())) {
            consumer.assign(List.of(new TopicPartition("orders", 0)));
            while (received.size() < count) {
                var records = consumer.poll(Duration.ofSeconds(8));
                assertThat(records.count())
                        .as("records in the next poll, after %d of %d", received.size(), count)
                        .isPositive();
                records.forEach(record -> received.add(record.value()));
            }
        }
        return received;
    }

    private List<String> write(ByteBuffer... batches) {
        return outcomes(broker.await(writer.send(Produce.API, produce(ALL, "orders", batches))));
    }

    private List<List<String>> read(int maxBytes, long... offsets) {
        return values(broker.await(reader.send(Fetch.API, fetch(0, 1, maxBytes, "orders", offsets))));
    }

    private void expectAnswered(boolean expected, CompletableFuture<?> poll, long afterMillis, String why) {
        broker.loop().advance(afterMillis);
        assertThat(poll.isDone())
                .as("whether the fetch has been answered: %s", why)
                .isEqualTo(expected);
    }
}
