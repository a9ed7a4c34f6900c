package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * A producer that commits and aborts, and a reader at {@code read_committed} that keeps up with it. That reader, and one
 * that starts afterwards, must get exactly the committed records, in order.
 */
final class Transactions implements Workload {
    private static final String TOPIC = "transfers";

    private final Clients clients;
    private final Random random;
    private final KafkaProducer<String, String> producer;
    private final KafkaConsumer<String, String> reader;
    private final List<ConsumerRecord<String, String>> read = new ArrayList<>();
    private final List<String> committed = new ArrayList<>();
    private int begun;

    Transactions(Clients clients, Random random) throws Exception {
        this.clients = clients;
        this.random = random;
        clients.createTopic(TOPIC, Map.of("segment.bytes", "100000"));
        producer = clients.keep(clients.producer(Map.of("transactional.id", "teller")));
        producer.initTransactions();
        reader = clients.keep(clients.consumer(Map.of("isolation.level", "read_committed")));
        reader.assign(Clients.partitionsOf(TOPIC));
    }

    @Override
    public Duration rest() {
        return Duration.ofMillis(200);
    }

    @Override
    public void step() {
        String value = Integer.toString(begun++);
        producer.beginTransaction();
        for (int partition = 0; partition < Clients.PARTITIONS; partition++) {
            var unused = producer.send(new ProducerRecord<>(TOPIC, partition, null, value));
        }
        // Or an abort would drop the records before any broker had them.
        producer.flush();
        poll();
        if (random.nextInt(3) == 0) {
            producer.abortTransaction();
        } else {
            producer.commitTransaction();
            committed.add(value);
        }
    }

    @Override
    public String verify() {
        assertThat(committed).as("some commit and some abort").hasSizeBetween(1, begun - 1);
        Clients.eventually(() -> {
            poll();
            assertOnlyCommitted(read, "the reader that kept up");
        });
        assertOnlyCommitted(clients.readAll(TOPIC), "a new reader");
        return committed.size() + " transactions committed and read whole, " + (begun - committed.size())
                + " aborted and never seen";
    }

    private void poll() {
        reader.poll(Duration.ofMillis(10)).forEach(read::add);
    }

    private void assertOnlyCommitted(List<ConsumerRecord<String, String>> records, String who) {
        for (TopicPartition partition : Clients.partitionsOf(TOPIC)) {
            assertThat(records.stream()
                            .filter(record -> record.partition() == partition.partition())
                            .map(ConsumerRecord::value))
                    .as("what %s got from %s", who, partition)
                    .isEqualTo(committed);
        }
    }
}
