package dev.logwright.clients.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.embedded.EmbeddedCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** One of a mirror's two clusters, written and read by Kafka's own clients. */
final class Side implements AutoCloseable {
    private final EmbeddedCluster cluster;
    private final Admin admin;
    private final KafkaProducer<String, String> producer;

    Side(Map<String, String> settings) {
        cluster = EmbeddedCluster.start(1, settings);
        admin = Admin.create(Map.of("bootstrap.servers", address()));
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", address(), "retry.backoff.ms", 10),
                new StringSerializer(),
                new StringSerializer());
    }

    EmbeddedCluster cluster() {
        return cluster;
    }

    String address() {
        return cluster.bootstrapServers();
    }

    void create(String topic, int partitions, Map<String, String> configs) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(configs)))
                .all()
                .get();
    }

    void grow(String topic, int partitions) throws Exception {
        admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
    }

    void delete(String topic) throws Exception {
        admin.deleteTopics(List.of(topic)).all().get();
    }

    void deleteBefore(String topic, long offset) throws Exception {
        admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    String config(String topic, String name) throws Exception {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return admin.describeConfigs(List.of(resource))
                .all()
                .get()
                .get(resource)
                .get(name)
                .value();
    }

    void configure(String topic, String name, String value) throws Exception {
        var change = new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
        admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)))
                .all()
                .get();
    }

    boolean has(String topic) throws InterruptedException, ExecutionException {
        return admin.listTopics().names().get().contains(topic);
    }

    void send(List<ProducerRecord<String, String>> records) throws Exception {
        for (var sent : records.stream().map(producer::send).toList()) {
            sent.get();
        }
    }

    void send(String topic, String... values) throws Exception {
        send(Stream.of(values)
                .map(value -> new ProducerRecord<>(topic, 0, "key", value))
                .toList());
    }

    List<String> values(String topic, int partition) {
        return read(topic, partition).stream().map(ConsumerRecord::value).toList();
    }

    /** Everything about each record that a mirror keeps. */
    List<String> contents(String topic, int partition) {
        return read(topic, partition).stream()
                .map(record -> record.timestamp() + " " + record.serializedKeySize() + ":" + record.key() + " "
                        + record.serializedValueSize() + ":" + record.value() + " "
                        + Stream.of(record.headers().toArray())
                                .map(each -> each.key()
                                        + (each.value() == null ? "" : "=" + new String(each.value(), UTF_8)))
                                .toList())
                .toList();
    }

    private List<ConsumerRecord<String, String>> read(String topic, int index) {
        var partition = new TopicPartition(topic, index);
        Map<String, Object> settings =
                Map.of("bootstrap.servers", address(), "allow.auto.create.topics", false, "fetch.max.wait.ms", 5);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            var records = new ArrayList<ConsumerRecord<String, String>>();
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            return records;
        }
    }

    @Override
    public void close() {
        try (cluster;
                admin) {
            producer.close();
        }
    }
}
