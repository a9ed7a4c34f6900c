package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Our consumer or Apache Kafka's, polling on a thread of its own. It fails if it is given what another still owns. */
final class MixedMember {
    private static final Duration POLL = Duration.ofMillis(10);

    private final Map<Integer, MixedMember> owners;
    private final Queue<String> read;
    private final List<Integer> revoked = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> polling;
    private volatile boolean closing;

    /** The members of a group share {@code owners}, by partition, and the values that they have {@code read}. */
    MixedMember(
            boolean ours,
            Map<String, Object> settings,
            String topic,
            Map<Integer, MixedMember> owners,
            Queue<String> read) {
        this.owners = owners;
        this.read = read;
        polling = CompletableFuture.runAsync(
                ours ? () -> pollOurs(settings, topic) : () -> pollStock(settings, topic),
                task -> new Thread(task).start());
    }

    List<Integer> owned() {
        if (polling.isDone()) {
            polling.join();
        }
        return owners.keySet().stream()
                .filter(partition -> equals(owners.get(partition)))
                .toList();
    }

    /** Every partition that it has given up so far. */
    List<Integer> revoked() {
        return revoked;
    }

    void close() {
        closing = true;
        polling.join();
    }

    private void pollOurs(Map<String, Object> settings, String topic) {
        try (var consumer = new Consumer<>(settings, Deserializer.string(), Deserializer.string())) {
            consumer.subscribe(List.of(topic), new ConsumerRebalanceListener() {
                @Override
                public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                    take(partitions.stream().map(TopicPartition::partition));
                }

                @Override
                public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                    consumer.commitSync();
                    giveUp(partitions.stream().map(TopicPartition::partition));
                }
            });
            while (!closing) {
                consumer.poll(POLL).forEach(record -> process(record.partition(), record.value()));
            }
        }
    }

    @SuppressWarnings({"deprecation", "removal"}) // This is the listener that every release has.
    private void pollStock(Map<String, Object> settings, String topic) {
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic), new org.apache.kafka.clients.consumer.ConsumerRebalanceListener() {
                @Override
                public void onPartitionsAssigned(Collection<org.apache.kafka.common.TopicPartition> partitions) {
                    take(partitions.stream().map(each -> each.partition()));
                }

                @Override
                public void onPartitionsRevoked(Collection<org.apache.kafka.common.TopicPartition> partitions) {
                    // On closing it has committed already, and a second commit could meet a rebalance.
                    if (!closing) {
                        consumer.commitSync();
                    }
                    giveUp(partitions.stream().map(each -> each.partition()));
                }
            });
            while (!closing) {
                consumer.poll(POLL).forEach(record -> process(record.partition(), record.value()));
            }
        }
    }

    private void take(Stream<Integer> partitions) {
        partitions.forEach(partition -> assertThat(owners.put(partition, this))
                .as("the owner of partition %d when it is given to another", partition)
                .isNull());
    }

    private void giveUp(Stream<Integer> partitions) {
        partitions.forEach(partition -> {
            revoked.add(partition);
            owners.remove(partition, this);
        });
    }

    private void process(int partition, String value) {
        assertThat(owners.get(partition))
                .as("the owner of a partition that is being read")
                .isSameAs(this);
        read.add(value);
    }
}
