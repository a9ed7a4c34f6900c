package dev.logwright.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.clients.Admin;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.server.Server;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.wire.message.ApiVersions;
import dev.logwright.wire.message.Metadata;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The chapter's classes at both ends of real sockets: in a broker, and in the clients that talk to it. Two ends that
 * share a mistake can still understand each other, so the broker also gets bytes that those classes did not write.
 */
class WireCapstoneTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final int PATIENCE_MILLIS = 8_000;

    /** The first frame that kcat 1.7.1 sends to a broker: ApiVersions, in version 3. */
    private static final String KCAT_GREETING =
            "000000240012000300000001000772646b61666b61000b6c696272646b61666b6106322e302e3200";

    private final RealRuntime runtime = new RealRuntime("capstone-broker");
    private Server server;

    @BeforeEach
    void startBroker(@TempDir Path data) {
        var settings = new ServerSettings(Map.of("listeners", "PLAINTEXT://127.0.0.1:0", "log.dirs", data.toString()));
        server = runtime.submit(() -> Server.start(runtime.environment(), settings))
                .join();
    }

    @AfterEach
    void stopBroker() {
        try (runtime) {
            runtime.submit(server::shutdown).join();
        }
    }

    @Test
    void kcatIsToldWhichVersionToAskIn() throws IOException {
        try (Socket socket = connect()) {
            for (byte each : HEX.parseHex(KCAT_GREETING)) {
                socket.getOutputStream().write(each);
            }
            ByteBuffer answer = readFrame(socket);

            new WireBytes()
                    .int32("correlation id", 1)
                    .int16("error (UNSUPPORTED_VERSION)", 35)
                    .int32("offers", 1)
                    .int16("api key", 18)
                    .int16("min version", 0)
                    .int16("max version", ApiVersions.API.versions().max())
                    .assertWrittenBy("the broker's answer to ApiVersions v3", out -> out.put(answer));
        }
    }

    @Test
    void aRequestWithFieldsFromTheFutureIsUnderstood() throws IOException {
        String header = "0003" + "0009" + "0000002a" + "00026d65" + "01" + "0702cafe";
        String topics = "02" + "06" + HEX.formatHex("ghost".getBytes(UTF_8)) + "01" + "ac0201ff";
        String frame = header + topics + "000000" + "00";
        try (Socket socket = connect()) {
            socket.getOutputStream().write(HEX.parseHex(HEX.toHexDigits(frame.length() / 2) + frame));
            ByteBuffer answer = readFrame(socket);

            assertThat(answer.getInt()).as("the correlation id").isEqualTo(42);
            assertThat(Metadata.API.readResponse(9, answer).topics())
                    .as("the topic that came between two sections of tagged fields")
                    .map(topic -> topic.name() + " " + topic.error())
                    .containsExactly("ghost UNKNOWN_TOPIC_OR_PARTITION");
        }
    }

    @Test
    void aBrowserLosesItsConnectionAndHarmsNobodyElse() throws IOException {
        try (Socket kcat = connect();
                Socket browser = connect()) {
            browser.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
            assertThat(browser.getInputStream().read())
                    .as("the end of the browser's connection")
                    .isEqualTo(-1);

            kcat.getOutputStream().write(HEX.parseHex(KCAT_GREETING));
            assertThat(readFrame(kcat).getInt())
                    .as("the correlation id on the other connection")
                    .isEqualTo(1);
        }
    }

    @Test
    void recordsOfEverySizeGoThroughTheBrokerAndComeBackInOrder() {
        try (var admin = new Admin(clientSettings("default.api.timeout.ms", PATIENCE_MILLIS))) {
            admin.createTopic(new NewTopic("letters", 1, 1));
        }
        var sent = new ArrayList<String>();
        var received = new ArrayList<String>();
        for (String acks : List.of("all", "0")) {
            try (var producer =
                    new Producer<>(clientSettings("acks", acks), Serializer.string(), Serializer.string())) {
                for (int i = 0; i < 300; i++) {
                    sent.add(acks + " " + i + " " + "\u00e9".repeat(i % 100 == 50 ? 300_000 : i));
                    var unused = producer.send(new ProducerRecord<>("letters", sent.get(sent.size() - 1)));
                }
                producer.close(Duration.ofMillis(PATIENCE_MILLIS));
            }
        }

        var settings = clientSettings("auto.offset.reset", "earliest");
        try (var consumer = new Consumer<>(settings, Deserializer.string(), Deserializer.string())) {
            consumer.assign(List.of(new TopicPartition("letters", 0)));
            await("all 600 records")
                    .pollInSameThread()
                    .atMost(Duration.ofMillis(PATIENCE_MILLIS))
                    .until(() -> {
                        consumer.poll(Duration.ofMillis(100)).forEach(record -> received.add(record.value()));
                        return received.size() >= sent.size();
                    });
        }
        assertThat(Arrays.mismatch(received.toArray(), sent.toArray()))
                .as("the offset of the first record that is not as it was sent")
                .isEqualTo(-1);
    }

    private Map<String, Object> clientSettings(String key, Object value) {
        return Map.of("bootstrap.servers", server.address().toString(), "client.id", "caf\u00e9", key, value);
    }

    private Socket connect() throws IOException {
        var socket = new Socket(server.address().host(), server.address().port());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
        return socket;
    }

    private static ByteBuffer readFrame(Socket socket) throws IOException {
        var in = new DataInputStream(socket.getInputStream());
        return ByteBuffer.wrap(in.readNBytes(in.readInt()));
    }
}
