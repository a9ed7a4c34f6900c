package dev.logwright.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.server.Server;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A whole broker on a simulated clock, disk and network, and the requests that a test sends to it. */
final class SimulatedBroker {
    private static final int TIMEOUT_MILLIS = 60_000;

    private final SimulatedLoop loop = new SimulatedLoop(Seed.value());
    private final SimulatedNetwork network = new SimulatedNetwork(loop, Seed.value());
    private final Server server;

    SimulatedBroker() {
        var environment = new Environment(
                loop, loop, new SplittableRandom(Seed.value()), new SimulatedDisk(Seed.value()), network);
        server = await(Server.start(environment, new ServerSettings(Map.of("broker.id", "1", "log.dirs", "/data"))));
    }

    SimulatedLoop loop() {
        return loop;
    }

    Address address() {
        return server.address();
    }

    <T> T await(CompletableFuture<T> future) {
        return loop.await(future);
    }

    ClientConnection connect() {
        return await(ClientConnection.open(loop, network, address(), "capstone", TIMEOUT_MILLIS));
    }

    void createTopic(String name, int partitions, CreateTopics.Config... settings) {
        var topic = new CreateTopics.TopicRequest(name, partitions, (short) 1, List.of(), List.of(settings));
        var request = new CreateTopics.Request(List.of(topic), TIMEOUT_MILLIS, false);
        assertThat(await(connect().send(CreateTopics.API, request))
                        .topics()
                        .get(0)
                        .error())
                .as("creating the topic %s", name)
                .isEqualTo(ErrorCode.NONE);
    }

    /** A batch of one record, with no key. */
    static ByteBuffer batch(String value) {
        return new BatchBuilder(Compression.NONE)
                .append(0, null, value.getBytes(UTF_8))
                .build()
                .buffer();
    }

    /** Sends the first batch to partition 0, the second to partition 1, and so on. */
    static Produce.Request produce(int acks, String topic, ByteBuffer... batches) {
        var partitions = IntStream.range(0, batches.length)
                .mapToObj(index -> new Produce.PartitionRequest(index, Chunk.of(batches[index])))
                .toList();
        return new Produce.Request(
                null, (short) acks, TIMEOUT_MILLIS, List.of(new Produce.TopicRequest(topic, partitions)));
    }

    /** Reads partition 0 from the first offset, partition 1 from the second, and so on. */
    static Fetch.Request fetch(int maxWaitMs, int minBytes, int maxBytes, String topic, long... offsets) {
        var partitions = IntStream.range(0, offsets.length)
                .mapToObj(index -> new Fetch.PartitionRequest(index, -1, offsets[index], -1, maxBytes))
                .toList();
        var topics = List.of(new Fetch.TopicRequest(topic, partitions));
        return new Fetch.Request(-1, maxWaitMs, minBytes, maxBytes, (byte) 0, 0, -1, topics, List.of());
    }

    /** Returns each partition's offset, or else its error. */
    static List<String> outcomes(Produce.Response response) {
        return response.topics().get(0).partitions().stream()
                .map(partition -> partition.error() == ErrorCode.NONE
                        ? "offset " + partition.baseOffset()
                        : partition.error().name())
                .toList();
    }

    /** Returns each partition's values, or else its error. */
    static List<List<String>> values(Fetch.Response response) {
        return response.topics().get(0).partitions().stream()
                .map(partition -> partition.error() == ErrorCode.NONE
                        ? values((Chunk.Bytes) partition.records())
                        : List.of(partition.error().name()))
                .toList();
    }

    private static List<String> values(Chunk.Bytes records) {
        return RecordBatch.split(records.buffer()).stream()
                .flatMap(batch -> batch.records().stream())
                .map(record -> new String(record.valueBytes(), UTF_8))
                .toList();
    }
}
