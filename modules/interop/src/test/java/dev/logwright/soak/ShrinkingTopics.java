package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The same updates go to a compacted topic and to one with a short retention. Both must shrink. The first must keep each
 * key's last value, and the second the newest records.
 */
final class ShrinkingTopics implements Workload {
    private static final String COMPACTED = "table";
    private static final String RETAINED = "recent";
    private static final int KEYS = 100;
    private static final int UPDATES_IN_A_STEP = 10;
    private static final String PADDING = ".".repeat(200);

    private final Clients clients;
    private final Random random;
    private final KafkaProducer<String, String> producer;
    private final Map<String, String> table = new TreeMap<>();
    private final List<String> history = new ArrayList<>();

    ShrinkingTopics(Clients clients, Random random) throws Exception {
        this.clients = clients;
        this.random = random;
        clients.createTopic(
                COMPACTED,
                Map.of("segment.bytes", "20000", "cleanup.policy", "compact", "delete.retention.ms", "30000"));
        clients.createTopic(RETAINED, Map.of("segment.bytes", "20000", "retention.bytes", "40000"));
        producer = clients.keep(clients.producer(Map.of()));
    }

    @Override
    public Duration rest() {
        return Duration.ofMillis(200);
    }

    @Override
    public void step() throws Exception {
        List<Future<?>> sends = new ArrayList<>();
        for (int i = 0; i < UPDATES_IN_A_STEP; i++) {
            String key = "key-" + random.nextInt(KEYS);
            String value = random.nextInt(10) == 0 ? null : history.size() + PADDING;
            sends.add(producer.send(new ProducerRecord<>(COMPACTED, key, value)));
            sends.add(producer.send(new ProducerRecord<>(RETAINED, 0, key, value)));
            table.compute(key, (same, old) -> value);
            history.add(value);
        }
        for (Future<?> send : sends) {
            send.get();
        }
    }

    @Override
    public String verify() {
        var compacted = clients.readAll(COMPACTED);
        Map<String, String> rebuilt = new TreeMap<>();
        compacted.forEach(record -> rebuilt.compute(record.key(), (same, old) -> record.value()));
        assertThat(rebuilt).as("the compacted topic").isEqualTo(table);
        assertThat(compacted.size()).as("records that compaction left").isLessThan(history.size());

        var retained = clients.readAll(RETAINED);
        assertThat(retained.size()).as("records that retention left").isBetween(1, history.size() - 1);
        assertThat(retained)
                .allSatisfy(record -> assertThat(record.value()).isEqualTo(history.get((int) record.offset())));
        assertThat(retained.get(retained.size() - 1).offset()).isEqualTo(history.size() - 1);
        return history.size() + " updates, of which compaction left " + compacted.size() + " and retention "
                + retained.size();
    }
}
