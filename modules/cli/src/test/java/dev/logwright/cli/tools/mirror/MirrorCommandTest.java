package dev.logwright.cli.tools.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@WithCluster
class MirrorCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void aCommandLineForMirrorMakerWorks(EmbeddedCluster source, @TempDir Path directory) throws IOException {
        Map<String, String> settings = Map.of("bootstrap.servers", source.bootstrapServers());
        try (var target = EmbeddedCluster.start(3);
                var producer = new Producer<>(settings, Serializer.string(), Serializer.string())) {
            List.of("orders", "refunds", "other")
                    .forEach(topic ->
                            producer.send(new ProducerRecord<>(topic, "one")).join());
            Path consumerFile = Files.writeString(
                    directory.resolve("consumer.properties"),
                    "\uFEFFbootstrap.servers=" + source.bootstrapServers() + " \r\ngroup.id=standby\r\n");
            Path producerFile = Files.writeString(
                    directory.resolve("producer.properties"),
                    "bootstrap.servers=" + target.bootstrapServers() + "\ncompression.type=lz4\n");
            String flags = "--whitelist orders,ref.* --num.streams 2 --abort.on.send.failure true --once";
            String[] files = {"--consumer.config", consumerFile.toString(), "--producer.config", producerFile.toString()
            };

            assertThat(mirror(flags, files)).as(err::toString).isZero();
            assertThat(mirror(flags + " --name standby", files)).isZero();
            assertThat(mirror(flags + " --name another", files)).isZero();
        }

        assertThat(out.toString().lines())
                .containsExactly("Copied 2 records.", "Copied 0 records.", "Copied 2 records.");
        assertThat(err.toString())
                .contains("Made orders", "Made refunds", "no checkpoint under this", "--num.streams changes nothing");
    }

    @Test
    void whatCouldLoseOrMultiplyRecordsIsRefused(EmbeddedCluster cluster, @TempDir Path directory) throws IOException {
        String both = "--topic t --source " + cluster.bootstrapServers() + " --target " + cluster.bootstrapServers();
        Path hasty = Files.writeString(directory.resolve("producer.properties"), "acks=1");

        assertThat(mirror(both)).isEqualTo(1);
        assertThat(mirror(both + " --abort.on.send.failure false")).isEqualTo(2);
        assertThat(mirror(both, "--producer.config", hasty.toString())).isEqualTo(2);
        assertThat(mirror("--topic t")).isEqualTo(2);
        assertThat(err.toString())
                .contains("are the same cluster", "cannot be false", "acks cannot be 1", "A mirror needs --source");
    }

    private int mirror(String words, String... more) {
        return Logwright.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of(("mirror " + words).split(" ", -1)), Stream.of(more))
                        .toArray(String[]::new));
    }
}
