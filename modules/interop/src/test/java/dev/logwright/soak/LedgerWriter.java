package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.interop.Ledger;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;

/** An idempotent producer. Each of its records must be acknowledged, and be stored once, at that offset. */
final class LedgerWriter implements Workload {
    private static final int RECORDS_IN_A_STEP = 20;

    private final Clients clients;
    private final Ledger ledger;
    private final KafkaProducer<byte[], byte[]> producer;

    LedgerWriter(Clients clients, Ledger ledger) throws Exception {
        this.clients = clients;
        this.ledger = ledger;
        clients.createTopic(Ledger.TOPIC, Map.of("segment.bytes", "1000000"));
        var settings = new HashMap<>(Clients.IMPATIENT);
        // With more, the stock producer sends on to a new leader while older batches wait at the old one. It can get
        // more than five ahead, and a partition recognizes a retry only among the last five.
        settings.put("max.in.flight.requests.per.connection", 1);
        producer = clients.keep(Ledger.producer(clients.bootstrap(), settings));
    }

    @Override
    public Duration rest() {
        return Duration.ofMillis(100);
    }

    @Override
    public void step() {
        for (int i = 0; i < RECORDS_IN_A_STEP; i++) {
            ledger.send(producer, () -> {});
        }
    }

    @Override
    public String verify() {
        producer.flush();
        long stored = ledger.verify(clients.bootstrap(), "at the end");
        assertThat(ledger.acknowledged().count())
                .as("acknowledged records")
                .isPositive()
                .isEqualTo(ledger.sent());
        return stored + " records acknowledged, each stored once and at its offset";
    }
}
