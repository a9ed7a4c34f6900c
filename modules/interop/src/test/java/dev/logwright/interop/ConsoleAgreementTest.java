package dev.logwright.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import dev.logwright.cli.tools.consume.ConsumeCommand;
import dev.logwright.cli.tools.produce.ProduceCommand;
import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import dev.logwright.testkit.Seed;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.tools.LineMessageReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Gives the same input to our console tools and to the reader and formatter of Kafka's, and compares what comes out. */
@WithCluster(brokers = 1)
class ConsoleAgreementTest {
    private static final List<String> PIECES =
            List.of("\n", "\n", "\r\n", "\r", "\t", "\t", ":", ",", "N", "N", "a", " ", "é", "🙂");

    private static final Map<String, String> FORMAT = Map.of(
            "print.partition", "true",
            "print.offset", "true",
            "print.headers", "true",
            "print.key", "true",
            "key.separator", "|",
            "headers.separator", "&",
            "null.literal", "(none)");

    @ParameterizedTest
    @CsvSource({"false,false", "true,false", "false,true", "true,true"})
    void randomTextComesOutTheSame(String keys, String headers, EmbeddedCluster cluster)
            throws ReflectiveOperationException {
        var reading = Map.of("parse.key", keys, "parse.headers", headers, "ignore.error", "true", "null.marker", "NN");
        String topic = keys + "-" + headers;
        cluster.createTopic(topic, 1);
        byte[] input = randomText();
        List<ProducerRecord<byte[], byte[]>> records = readByKafka(topic, reading, input);
        assertThat(records).hasSizeGreaterThan(1000);

        CommandLine command = Logwright.commandLine().setErr(new PrintWriter(new StringWriter()));
        var ours = new ByteArrayOutputStream();
        command.getSubcommands().get("produce").<ProduceCommand>getCommand().readFrom(new ByteArrayInputStream(input));
        command.getSubcommands().get("consume").<ConsumeCommand>getCommand().writeTo(ours);
        String where = " --bootstrap-server " + cluster.bootstrapServers() + " --topic " + topic;
        assertThat(command.execute(words("produce" + where, reading))).isZero();
        assertThat(command.execute(words("consume" + where + " --partition 0 --from-beginning --timeout-ms 0", FORMAT)))
                .isZero();

        assertThat(ours.toString(UTF_8)).isEqualTo(printedByKafka(records));
    }

    /** No header has the null marker for its name, which both refuse. */
    private static byte[] randomText() {
        String text = new Random(Seed.value())
                .ints(8000, 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());
        return text.replace("NN:", "N:N").replace("NN:", "a:").getBytes(UTF_8);
    }

    private static List<ProducerRecord<byte[], byte[]>> readByKafka(
            String topic, Map<String, String> reading, byte[] input) {
        var settings = new TreeMap<>(reading);
        settings.put("topic", topic);
        var records = new ArrayList<ProducerRecord<byte[], byte[]>>();
        var reader = new LineMessageReader();
        reader.configure(settings);
        reader.readRecords(new ByteArrayInputStream(input)).forEachRemaining(records::add);
        return records;
    }

    private static String printedByKafka(List<ProducerRecord<byte[], byte[]>> records)
            throws ReflectiveOperationException {
        var bytes = new ByteArrayOutputStream();
        var out = new PrintStream(bytes, true, UTF_8);
        // It is not public, since Kafka's tool loads it by name.
        var constructor = Class.forName("org.apache.kafka.tools.consumer.DefaultMessageFormatter")
                .getDeclaredConstructor();
        constructor.setAccessible(true);
        var formatter = (MessageFormatter) constructor.newInstance();
        formatter.configure(FORMAT);
        for (int offset = 0; offset < records.size(); offset++) {
            var sent = records.get(offset);
            formatter.writeTo(
                    new ConsumerRecord<>(
                            sent.topic(),
                            0,
                            offset,
                            0,
                            TimestampType.CREATE_TIME,
                            0,
                            0,
                            sent.key(),
                            sent.value(),
                            sent.headers(),
                            Optional.empty()),
                    out);
        }
        return bytes.toString(UTF_8);
    }

    private static String[] words(String start, Map<String, String> properties) {
        var words = new ArrayList<>(List.of(start.split(" ")));
        properties.forEach((name, value) -> words.addAll(List.of("--property", name + "=" + value)));
        return words.toArray(String[]::new);
    }
}
