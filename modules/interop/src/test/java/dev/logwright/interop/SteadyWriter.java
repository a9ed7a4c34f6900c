package dev.logwright.interop;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;

/** Adds to a {@link Ledger} in the background, until it is closed. */
final class SteadyWriter implements AutoCloseable {
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Ledger ledger;
    private final KafkaProducer<byte[], byte[]> producer;

    SteadyWriter(Ledger ledger, String bootstrap) {
        this.ledger = ledger;
        producer = Ledger.producer(bootstrap, Map.of());
        var unused = thread.scheduleWithFixedDelay(() -> ledger.send(producer, () -> {}), 0, 1, TimeUnit.MILLISECONDS);
    }

    /** Waits until every partition has acknowledged a record that was sent after this call began. */
    void awaitProgress(String when) {
        int first = ledger.sent();
        await("writes to every partition " + when)
                .atMost(Duration.ofMinutes(1))
                .until(() -> ledger.acknowledged()
                                .filter(record -> record.number() >= first)
                                .map(Ledger.Acknowledged::partition)
                                .distinct()
                                .count()
                        == Ledger.PARTITIONS);
    }

    @Override
    public void close() {
        thread.shutdown();
        await().until(thread::isTerminated);
        producer.close(Duration.ofSeconds(30));
    }
}
