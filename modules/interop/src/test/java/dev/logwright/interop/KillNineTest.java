package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.lab.process.BrokerProcess;
import dev.logwright.lab.process.Classes;
import dev.logwright.lab.process.Home;
import dev.logwright.runtime.Address;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a broker's process again and again while the stock producer writes to it. After each restart, every record
 * ever acknowledged must be at the offset that it was acknowledged at. For a soak, set {@code -Dlogwright.rounds=50}.
 */
class KillNineTest {
    private static final int ROUNDS = Integer.getInteger("logwright.rounds", 3);
    private static final int UNANSWERED_RECORDS = 1000;
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final List<String> CODECS = List.of("none", "lz4", "gzip", "zstd", "snappy");

    /** A segment holds only a few batches, so a kill is likely to fall in or near a roll. */
    private static final Map<String, String> SETTINGS = Map.of(
            "listeners", "PLAINTEXT://127.0.0.1:0",
            "num.partitions", Integer.toString(Ledger.PARTITIONS),
            "log.segment.bytes", "32768");

    private final Random random = new Random(Seed.value());
    private final Ledger ledger = new Ledger();

    @Test
    void noAcknowledgedRecordIsLostOrMoved(@TempDir Path directory) throws Exception {
        var home = new Home(directory);
        long stored = 0;
        for (int round = 0; round <= ROUNDS; round++) {
            try (var broker = BrokerProcess.launch("the broker", home, SETTINGS, Classes.INHERITED)) {
                Address address = broker.awaitReady();
                if (round > 0) {
                    stored = ledger.verify(address.toString(), "after kill " + round);
                }
                if (round < ROUNDS) {
                    writeUntilKilled(broker, address, CODECS.get(round % CODECS.size()));
                }
            }
        }
        long segments = countSegments(home);
        assertThat(segments).as("segments, which must have rolled").isGreaterThan(2L * Ledger.PARTITIONS);
        long acknowledged = ledger.acknowledged().count();
        assertThat((long) ledger.sent())
                .as("the kills must interrupt some writes")
                .isGreaterThan(acknowledged);
        System.out.println(ROUNDS + " kills: " + ledger.sent() + " records sent, " + acknowledged + " acknowledged, "
                + stored + " stored in " + segments + " segments");
    }

    /** The seed picks how many acknowledgements come before the kill, which finds more records on their way. */
    private void writeUntilKilled(BrokerProcess broker, Address address, String codec) throws InterruptedException {
        int killAfter = 500 + random.nextInt(4000);
        var answered = new AtomicInteger();
        var window = new Semaphore(UNANSWERED_RECORDS);
        var producer = Ledger.producer(
                address.toString(), Map.of("compression.type", codec, "batch.size", 4096, "linger.ms", 0));
        try {
            while (answered.get() < killAfter) {
                assertThat(window.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                        .as("a live broker acknowledges writes")
                        .isTrue();
                ledger.send(producer, () -> {
                    answered.incrementAndGet();
                    window.release();
                });
            }
            broker.kill();
        } finally {
            // Abandons the unanswered records, and waits for the thread that runs the callbacks.
            producer.close(Duration.ofMillis(50));
        }
    }

    private static long countSegments(Home home) throws IOException {
        try (Stream<Path> files = Files.walk(home.data())) {
            return files.filter(file -> file.toString().endsWith(".log")).count();
        }
    }
}
