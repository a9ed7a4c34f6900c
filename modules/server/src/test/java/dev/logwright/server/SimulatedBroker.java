package dev.logwright.server;

import static dev.logwright.server.Requests.createTopic;
import static dev.logwright.server.Requests.fetch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A production broker on a simulated machine, with one well-behaved client connected to it. */
final class SimulatedBroker {
    static final Path DATA = Path.of("/data");

    final SimulatedLoop loop;
    final SimulatedDisk disk;
    final Map<String, String> settings = new HashMap<>(Map.of("log.dirs", DATA.toString()));
    SimulatedNetwork network;
    Server server;
    ClientConnection client;

    private final SplittableRandom random;

    SimulatedBroker(long seed, Map<String, String> moreSettings) {
        random = new SplittableRandom(seed);
        loop = new SimulatedLoop(seed);
        disk = new SimulatedDisk(seed);
        settings.putAll(moreSettings);
        start();
    }

    Environment environment() {
        return new Environment(loop, loop, random, disk, network);
    }

    void start() {
        network = new SimulatedNetwork(loop, random.nextLong());
        server = loop.await(Server.start(environment(), new ServerSettings(settings)));
        client = connect();
    }

    void stop() {
        loop.await(server.shutdown());
    }

    void losePower() {
        loop.dropTasks();
        disk.losePower();
    }

    ClientConnection connect() {
        return loop.await(ClientConnection.open(loop, network, server.address(), "test", 120_000));
    }

    <Q extends Record, R extends Record> R call(Api<Q, R> api, Q request) {
        return loop.await(client.send(api, request));
    }

    ErrorCode create(String topic, int partitions, String... topicSettings) {
        return call(CreateTopics.API, createTopic(topic, partitions, topicSettings))
                .topics()
                .get(0)
                .error();
    }

    /** Sends one record to partition 0 at {@code acks=all}. */
    ErrorCode produce(String topic, String value) {
        return Requests.only(call(Produce.API, Requests.produce(topic, -1, value)))
                .error();
    }

    List<Metadata.TopicResponse> topics() {
        return call(Metadata.API, new Metadata.Request(null, false, false, false))
                .topics();
    }

    /** Reads partition 0 from offset 0 to its end. */
    List<String> readAll(String topic) {
        var values = new ArrayList<String>();
        while (true) {
            Fetch.PartitionResponse read = Requests.only(call(Fetch.API, fetch(topic, values.size(), 0)));
            assertThat(read.error()).isEqualTo(ErrorCode.NONE);
            if (read.records().size() == 0) {
                return values;
            }
            RecordBatch.split(((Chunk.Bytes) read.records()).buffer()).stream()
                    .flatMap(batch -> batch.records().stream())
                    .forEach(record -> values.add(new String(record.valueBytes(), UTF_8)));
        }
    }
}
