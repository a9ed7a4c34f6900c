package dev.logwright.server;

import static dev.logwright.server.Requests.fetch;
import static dev.logwright.server.Requests.produce;
import static dev.logwright.wire.ErrorCode.INVALID_PARTITIONS;
import static dev.logwright.wire.ErrorCode.INVALID_TOPIC_EXCEPTION;
import static dev.logwright.wire.ErrorCode.MESSAGE_TOO_LARGE;
import static dev.logwright.wire.ErrorCode.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Produce;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a client go past one limit, and ends by showing that another client is still served. */
class UnrulyClientTest {
    private static final int MEGABYTE = 1 << 20;
    private static final int IDLE_MILLIS = 600_000;

    private final SimulatedBroker broker = new SimulatedBroker(
            Seed.value(),
            Map.of(
                    "socket.request.max.bytes",
                    "" + MEGABYTE,
                    "queued.max.request.bytes",
                    "" + 2 * MEGABYTE,
                    "max.connections",
                    "6",
                    "logwright.max.partitions",
                    "10"));

    @BeforeEach
    void createTopic() {
        assertThat(broker.create("orders", 1)).isEqualTo(NONE);
    }

    @AfterEach
    void aWellBehavedClientIsStillServed() {
        assertThat(broker.produce("orders", "still here")).isEqualTo(NONE);
        assertThat(broker.readAll("orders")).endsWith("still here");
        broker.stop();
        assertThat(broker.disk.openFiles()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET / HTTP/1.1\r\n\r\n",
                "\177\177\177\177",
                "\0\0\0\0",
                "\0\0\0\np\0\0\0\0\0\0\1\0\0",
                "\0\0\0\n\0\0\0\2\0\0\0\1\0\0"
            })
    void garbageAnUnknownApiOrAnOldVersionClosesTheConnection(String bytes) {
        var client = new RawClient(broker);
        client.write(ByteBuffer.wrap(bytes.getBytes(UTF_8)));
        broker.loop.advance(100);

        assertThat(client.closed).isTrue();
        assertThat(client.received).isZero();
    }

    @Test
    void aClientThatNeverFinishesARequestIsClosedHoweverItTrickles() {
        var trickler = new RawClient(broker);
        var silent = new RawClient(broker);
        trickler.write(ByteBuffer.allocate(4).putInt(0, 1000));
        for (int minute = 0; minute < 9; minute++) {
            trickler.write(ByteBuffer.allocate(1));
            broker.loop.advance(60_000);
            broker.topics();
        }
        assertThat(trickler.closed || silent.closed).isFalse();

        broker.loop.advance(60_000);
        assertThat(trickler.closed && silent.closed).isTrue();
    }

    @Test
    void whenHalfSentRequestsFillTheMemoryTheLargestHoldersGo() {
        var hoarders = new ArrayList<RawClient>();
        for (int i = 0; i < 5; i++) {
            hoarders.add(new RawClient(broker));
            hoarders.get(i).write(ByteBuffer.allocate(900_000).putInt(0, 1_000_000));
            broker.loop.advance(1000);
        }
        assertThat(hoarders).filteredOn(client -> !client.closed).hasSize(2);
    }

    @Test
    void aClientThatDoesNotReadItsRepliesIsNotReadEither() {
        assertThat(broker.produce("orders", "x".repeat(500_000))).isEqualTo(NONE);
        var deaf = new RawClient(broker);
        deaf.connection.pauseReading();
        List<Chunk> request = Fetch.API.requestFrame(10, 1, "deaf", fetch("orders", 0, 0));
        for (int i = 0; i < 10_000; i++) {
            deaf.write(request);
        }
        var last = deaf.send(request);
        broker.loop.advance(10_000);
        assertThat(last).isNotDone();

        broker.topics();
        broker.loop.advance(IDLE_MILLIS - 5000);
        assertThat(last).as("the idle limit ends it, and frees the segment").isCompletedWithValue(false);
    }

    @Test
    void connectionsPastTheLimitAreClosedUntilOneLeaves() {
        var clients = new ArrayList<RawClient>();
        for (int i = 0; i < 6; i++) {
            clients.add(new RawClient(broker));
        }
        broker.loop.advance(100);
        assertThat(clients)
                .extracting(client -> client.closed)
                .containsExactly(false, false, false, false, false, true);

        // Even a connection that is in the middle of a long poll gives its place up at once.
        clients.get(0).write(Fetch.API.requestFrame(10, 1, "poller", fetch("orders", 0, Integer.MAX_VALUE)));
        broker.loop.advance(100);
        clients.get(0).connection.close();
        broker.loop.advance(100);
        assertThat(broker.connect().isOpen()).isTrue();
    }

    @Test
    void theBatchesOfOneRequestShareOneLimitOnDecompressedSize() {
        broker.create("wide", 4);
        Chunk swelling = Requests.batch(Compression.GZIP, new byte[400_000]);
        var batches = IntStream.range(0, 4)
                .mapToObj(index -> new Produce.PartitionRequest(index, swelling))
                .toList();
        var response = broker.call(Produce.API, produce("wide", 1, batches));

        assertThat(response.topics().get(0).partitions())
                .extracting(Produce.PartitionResponse::error)
                .containsExactly(NONE, NONE, MESSAGE_TOO_LARGE, MESSAGE_TOO_LARGE);
    }

    @Test
    void aRequestWritesToAPartitionOnceAndNotFarIntoTheFuture() {
        var twice =
                Collections.nCopies(2, new Produce.PartitionRequest(0, Requests.batch(Compression.NONE, new byte[1])));
        assertThat(broker.call(Produce.API, produce("orders", 1, twice))
                        .topics()
                        .get(0)
                        .partitions())
                .extracting(Produce.PartitionResponse::error)
                .containsExactly(NONE, ErrorCode.INVALID_REQUEST);

        var tomorrow = new BatchBuilder(Compression.NONE).append(broker.loop.wallMillis() + 86_400_000, null, null);
        var early = List.of(
                new Produce.PartitionRequest(0, Chunk.of(tomorrow.build().buffer())));
        assertThat(Requests.only(broker.call(Produce.API, produce("orders", 1, early)))
                        .error())
                .isEqualTo(ErrorCode.INVALID_TIMESTAMP);
    }

    @Test
    void onlySoManyChangesToTopicsMayWait() {
        List<String> names = IntStream.range(0, 5_010).mapToObj(i -> "t" + i).toList();
        assertThat(broker.call(DeleteTopics.API, new DeleteTopics.Request(names, 1000))
                        .topics())
                .filteredOn(topic -> topic.error() == ErrorCode.POLICY_VIOLATION)
                .hasSize(10);
    }

    @Test
    void partitionsPastTheLimitAreRefused() {
        assertThat(broker.create("huge", Integer.MAX_VALUE)).isEqualTo(INVALID_PARTITIONS);
        assertThat(broker.create("fits", 9)).isEqualTo(NONE);
        assertThat(broker.create("one-more", 1)).isEqualTo(INVALID_PARTITIONS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ".",
                "..",
                "../up",
                "/etc/x",
                "a/b",
                "a\\b",
                "C:x",
                "a\0",
                "a b",
                "ORDERS",
                "__consumer_offsets"
            })
    void aTopicsNameCannotReachAnotherDirectory(String name) throws IOException {
        List<Path> before = broker.disk.list(SimulatedBroker.DATA);

        assertThat(broker.create(name, 1)).isEqualTo(INVALID_TOPIC_EXCEPTION);
        assertThat(broker.produce(name, "x")).isNotEqualTo(NONE);
        assertThat(broker.disk.list(SimulatedBroker.DATA)).isEqualTo(before);
        assertThat(broker.disk.list(SimulatedBroker.DATA.getParent())).containsExactly(SimulatedBroker.DATA);
    }
}
