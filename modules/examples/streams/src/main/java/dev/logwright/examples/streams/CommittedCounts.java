package dev.logwright.examples.streams;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The reader's half of exactly-once. By default a consumer would also see the counts of aborted transactions. */
final class CommittedCounts {
    private CommittedCounts() {}

    /** Prints each committed count, from the first, and never returns. */
    static void print(String bootstrap) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", bootstrap,
                "isolation.level", "read_committed",
                "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(consumer.partitionsFor("counts").stream()
                    .map(partition -> new TopicPartition("counts", partition.partition()))
                    .toList());
            while (true) {
                consumer.poll(Duration.ofSeconds(1))
                        .forEach(count -> System.out.println(count.key() + " = " + count.value()));
            }
        }
    }
}
