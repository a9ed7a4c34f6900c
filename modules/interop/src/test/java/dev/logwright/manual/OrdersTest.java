package dev.logwright.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class OrdersTest {
    @Test
    @WithCluster(brokers = 3, settings = "min.insync.replicas=2")
    void anOrderOutlivesItsLeader(EmbeddedCluster cluster) throws Exception {
        cluster.createTopic("orders", 1);
        Map<String, Object> settings = Map.of("bootstrap.servers", cluster.bootstrapServers());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>("orders", "order-17", "paid")).get();
        }

        int leader = cluster.leader("orders", 0);
        cluster.kill(leader);
        assertNotEquals(leader, cluster.leader("orders", 0));

        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            var partition = new TopicPartition("orders", 0);
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            var records = consumer.poll(Duration.ofSeconds(30));
            assertEquals("paid", records.iterator().next().value());
        }
    }
}
