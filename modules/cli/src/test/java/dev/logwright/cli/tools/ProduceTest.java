package dev.logwright.cli.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.NewTopic;
import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.pubsub.TopicPartition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ProduceTest {
    @RegisterExtension
    static final Bench BENCH = new Bench(1);

    private final String topic = BENCH.topic("");

    @Test
    void everyKindOfLineBreakEndsALineAndBlankLinesAreRecords() {
        BENCH.command("produce --topic ?", topic)
                .reading("a\r\nb\n\nc\rd\n\r\n \nlast")
                .lines();

        assertThat(stored("--property line.separator=|")).isEqualTo("a|b||c|d|| |last|");
    }

    @Test
    void keysHeadersAndNullsAreParsed() {
        BENCH.command(
                        "produce --topic ? --sync --compression-codec --reader-property parse.key=true --property key.separator=→"
                                + " --property parse.headers=true --property null.marker=N",
                        topic)
                .reading("h:1,g:N\tk→v→w\nN\tN→N\n")
                .lines();

        assertThat(stored("--property print.headers=true --property print.key=true --property null.literal=∅"))
                .isEqualTo("h:1,g:∅\tk\tv→w\nNO_HEADERS\t∅\t∅\n");
    }

    @Test
    void aLineWithNoKeyStopsItAfterTheLinesBeforeHaveGone() {
        assertThat(BENCH.command("produce --topic ? --property parse.key=true", topic)
                        .reading("k\tv\nk v\nk\tw\n")
                        .failure())
                .isEqualTo("Line 2 was not sent (1 other was): it has no key.separator, which is a tab.");
        assertThat(stored("--property print.key=true")).isEqualTo("k\tv\n");
    }

    @Test
    void aHugeLineIsRefusedWithoutBeingReadToItsEnd() {
        var huge = new ByteArrayInputStream(("a\n" + "x".repeat(8 << 20)).getBytes(UTF_8));

        assertThat(BENCH.command("produce --topic ?", topic).reading(huge).failure())
                .isEqualTo(
                        "Line 2 was not sent (1 other was): it is longer than max.request.size, which is 1048576 bytes.");
        assertThat(huge.available()).as("bytes left unread").isGreaterThan(6 << 20);
    }

    @Test
    void aLineThatTheBrokerRefusesEndsItThoughTheInputStaysOpen() throws IOException {
        String small = Bench.name("small");
        BENCH.admin().createTopic(new NewTopic(small, 1, 1).withConfigs(Map.of("max.message.bytes", "200")));
        try (var keyboard = new PipedOutputStream()) {
            var input = new PipedInputStream(keyboard);
            keyboard.write(("x".repeat(300) + "\n").getBytes(UTF_8));

            assertThat(BENCH.command("produce --topic ?", small).reading(input).failure())
                    .startsWith("Line 1 was not acknowledged: ")
                    .contains("max.message.bytes");
        }
    }

    @Test
    void anUnknownTopicFailsBeforeAnyInput() {
        assertThat(BENCH.run("produce --topic nowhere").failure()).startsWith("There is no topic 'nowhere';");
    }

    @Test
    void aBrokerThatCreatesTopicsIsLeftToDoSo() {
        try (var willing = EmbeddedCluster.start(1)) {
            Outcome outcome = Invocation.of(willing.bootstrapServers(), "produce --topic fresh")
                    .reading("a\n");

            assertThat(outcome.status()).isZero();
            assertThat(outcome.err()).startsWith("warning: there was no topic 'fresh'");
            assertThat(Invocation.of(willing.bootstrapServers(), "topics --list")
                            .run()
                            .lines())
                    .contains("fresh");
            assertThat(Invocation.of(willing.bootstrapServers(), "produce --topic ?", "bad name")
                            .run()
                            .failure())
                    .contains("name is not allowed");
        }
    }

    @Test
    void aFlagWinsOverAPropertyAndAPropertyOverAFile(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("producer.properties"), "acks=file\nkey.serializer=theirs\n");

        assertThat(BENCH.run("produce --topic ? --producer.config ?", topic, file)
                        .mistake())
                .contains("'file'");
        assertThat(BENCH.run("produce --topic ? --command-config ? --producer-property acks=prop", topic, file)
                        .mistake())
                .contains("'prop'");
        assertThat(BENCH.run(
                                "produce --topic ? --command-config ? --command-property acks=prop --request-required-acks 1",
                                topic,
                                file)
                        .status())
                .isZero();
    }

    @Test
    void bytesComeThroughRealProcessesInAnAsciiLocale() throws Exception {
        var bytes = new ByteArrayOutputStream();
        bytes.writeBytes("\uFEFFnaïve 日本 🙂\n".getBytes(UTF_8));
        IntStream.range(0, 256).filter(each -> each != '\r' && each != '\n').forEach(bytes::write);
        bytes.write('\n');

        Process producer = BENCH.command("produce --topic ?", topic).start();
        try (OutputStream input = producer.getOutputStream()) {
            bytes.writeTo(input);
        }
        assertThat(producer.getInputStream().readAllBytes()).isEmpty();
        assertThat(producer.waitFor()).isZero();

        Process consumer = BENCH.command("consume --topic ? --partition 0 --from-beginning --max-messages 2", topic)
                .start();
        assertThat(consumer.getInputStream().readAllBytes()).isEqualTo(bytes.toByteArray());
        assertThat(consumer.waitFor()).isZero();
    }

    private String stored(String format) {
        var partition = new TopicPartition(topic, 0);
        long count = BENCH.admin().endOffsets(List.of(partition)).get(partition);
        return BENCH.run("consume --topic ? --partition 0 --offset earliest --max-messages ? " + format, topic, count)
                .out();
    }
}
