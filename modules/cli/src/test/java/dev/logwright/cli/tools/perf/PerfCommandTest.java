package dev.logwright.cli.tools.perf;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Logwright;
import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@WithCluster
class PerfCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final EmbeddedCluster cluster;

    PerfCommandTest(EmbeddedCluster cluster) {
        this.cluster = cluster;
    }

    @Test
    void whatIsWrittenIsCountedAndCanBeReadBack() {
        cluster.createTopic("load", 3);

        assertThat(perf("produce --topic load --num-records 2048 --record-size 512 --throughput -1"
                        + " --warmup-records 48 --producer-props acks=1 linger.ms=1"))
                .isZero();
        assertThat(out.toString()).contains("2048 records sent, ", "2000 steady state records sent, ", "ms 99.9th.");

        out.getBuffer().setLength(0);
        assertThat(perf("consume --topic load --messages 2048 --hide-header")).isZero();
        String[] columns = out.toString().strip().split(", ", -1);
        assertThat(columns).hasSize(10);
        assertThat(columns[2]).as("megabytes").isEqualTo("1.0000");
        assertThat(columns[4]).as("records").isEqualTo("2048");
    }

    @Test
    void aRunThatFailsGivesNoFigures() {
        assertThat(perf("produce --topic large --num-records 5 --record-size 2000000"))
                .isEqualTo(1);

        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("max.request.size");
    }

    @Test
    void tooFewRecordsIsAFailure() {
        cluster.createTopic("empty", 1);

        assertThat(perf("consume --topic empty --num-records 5 --timeout 100")).isEqualTo(1);
        assertThat(perf("consume --topic absent --num-records 5")).isEqualTo(1);
        assertThat(err.toString()).contains("Only 0 of 5 records came", "There is no topic 'absent'.");
    }

    @Test
    void flagsThatMakeNoSenseAreWrongUsage() {
        assertThat(perf("produce --topic t --num-records 5")).isEqualTo(2);
        assertThat(perf("produce --topic t --num-records 5 --record-size 1 --throughput 0"))
                .isEqualTo(2);
        assertThat(perf("produce --topic t --num-records 5 --record-size 1 --key-distribution range"))
                .isEqualTo(2);
        assertThat(err.toString()).contains("Give one of --record-size", "must be above 0", "needs --record-key-range");
    }

    @Test
    void theFiguresAreThoseOfTheSamples() {
        var sends = new Sends(0);
        LongStream.rangeClosed(1, 1000).forEach(n -> sends.add(1 << 20, n * 10_000));

        assertThat(sends.full("records", 2_000_000_000L))
                .isEqualTo("1000 records sent, 500.0 records/sec (500.00 MB/sec), 5.01 ms avg latency, 10.00 ms max"
                        + " latency, 5.00 ms 50th, 9.50 ms 95th, 9.90 ms 99th, 9.99 ms 99.9th.");
    }

    @Test
    void aPayloadFileMayComeFromWindows(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("payloads"), "\uFEFFgröße\r\ntwo\r\n \r\n\r\n");
        var payloads = Payloads.from(file, null, new SplittableRandom(0));
        assertThat(LongStream.range(0, 50).mapToObj(payloads).map(bytes -> new String(bytes, UTF_8)))
                .containsOnly("größe", "two");

        Files.writeString(file, "one", UTF_16);
        assertThatExceptionOfType(CommandFailure.class)
                .isThrownBy(() -> Payloads.from(file, null, new SplittableRandom(0)))
                .withMessageContaining("is not UTF-8");
    }

    private int perf(String words) {
        return Logwright.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(("perf " + words + " --bootstrap-server " + cluster.bootstrapServers()).split(" ", -1));
    }
}
