package dev.logwright.clients.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.cli.Logwright;
import dev.logwright.clients.Admin;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the mirror's process in the middle of copying, again and again. */
@Tag("native-clients")
class MirrorKillNineTest {
    private static final int KILLS = 4;
    private static final int RECORDS = 150_000;
    private static final List<TopicPartition> PARTITIONS = IntStream.range(0, 3)
            .mapToObj(index -> new TopicPartition("ledger", index))
            .toList();

    @Test
    void everyRecordArrivesAndFirstArrivalsKeepTheirOrder(@TempDir Path directory) throws Exception {
        var random = new Random(Seed.value());
        Path log = directory.resolve("mirror.log");
        try (var source = new Side(Map.of());
                var target = new Side(Map.of());
                var admin = new Admin(Map.of("bootstrap.servers", target.address()))) {
            source.create("ledger", PARTITIONS.size(), Map.of());
            target.create("ledger", PARTITIONS.size(), Map.of());
            source.send(IntStream.range(0, RECORDS)
                    .mapToObj(n -> new ProducerRecord<>("ledger", n % PARTITIONS.size(), "key", "record " + n))
                    .toList());

            for (int kill = 0; kill < KILLS; kill++) {
                long killAt = stored(admin) + 2_000 + random.nextInt(10_000);
                Process mirror = launch(source, target, log);
                try {
                    await().atMost(Duration.ofMinutes(1))
                            .pollInterval(Duration.ofMillis(2))
                            .until(() -> stored(admin) >= killAt || !mirror.isAlive());
                    assertThat(mirror.isAlive())
                            .as("still copying: %s", Files.readString(log))
                            .isTrue();
                } finally {
                    mirror.destroyForcibly().waitFor();
                }
            }
            Process last = launch(source, target, log);
            try {
                assertThat(last.waitFor(2, TimeUnit.MINUTES)).isTrue();
            } finally {
                last.destroyForcibly();
            }

            assertThat(last.exitValue()).as(Files.readString(log)).isZero();
            assertThat(Files.readString(log)).as("it resumed").doesNotContain("Copied " + RECORDS);
            for (TopicPartition partition : PARTITIONS) {
                assertThat(target.contents("ledger", partition.partition()).stream()
                                .distinct()
                                .toList())
                        .isEqualTo(source.contents("ledger", partition.partition()));
            }
            System.out.println(KILLS + " kills: " + RECORDS + " records, " + (stored(admin) - RECORDS) + " repeats");
        }
    }

    private static long stored(Admin target) {
        return target.endOffsets(PARTITIONS).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static Process launch(Side source, Side target, Path log) throws IOException {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", Logwright.class.getName(), "mirror", "--once"));
        command.addAll(List.of("--source", source.address(), "--target", target.address(), "--topic", "ledger"));
        command.addAll(List.of("--offset.commit.interval.ms", "20"));
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder.start();
    }
}
