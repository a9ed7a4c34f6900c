package dev.logwright.interop;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Apache Kafka's consumer as a member of a group, with a record of what it read and what was taken from it. */
final class GroupReader implements AutoCloseable, ConsumerRebalanceListener {
    final KafkaConsumer<String, String> consumer;
    final List<String> values = new ArrayList<>();
    final List<TopicPartition> revoked = new ArrayList<>();

    /** The group reads the topic of its own name. */
    GroupReader(String bootstrap, String group, Map<String, Object> more) {
        var config = new TreeMap<String, Object>(Map.of(
                "bootstrap.servers", bootstrap,
                "group.id", group,
                "enable.auto.commit", "false",
                "auto.offset.reset", "earliest",
                "heartbeat.interval.ms", "50",
                "fetch.max.wait.ms", "20"));
        config.putAll(more);
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        consumer.subscribe(List.of(group), this);
    }

    static void pollUntil(String what, BooleanSupplier condition, GroupReader... readers) {
        await(what)
                .atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    for (GroupReader reader : readers) {
                        reader.consumer
                                .poll(Duration.ofMillis(10))
                                .forEach(record -> reader.values.add(record.value()));
                    }
                    return condition.getAsBoolean();
                });
    }

    int partitions() {
        return consumer.assignment().size();
    }

    int generation() {
        return consumer.groupMetadata().generationId();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        revoked.addAll(partitions);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    @Override
    public void close() {
        consumer.close();
    }
}
