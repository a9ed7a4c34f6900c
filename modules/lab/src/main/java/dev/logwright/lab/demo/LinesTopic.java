package dev.logwright.lab.demo;

import dev.logwright.clients.Admin;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.ConsumerRecords;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** The clients' part in {@link CrashDemo}: a topic that holds a file, one line to a record. */
final class LinesTopic {
    /** One partition, because only a partition keeps records in order. */
    static final TopicPartition PARTITION = new TopicPartition("lines", 0);

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int EXCERPTS = 3;

    /** A record, as far as it fits on a line. */
    record Excerpt(long offset, String value) {}

    /** What came back: how many records, how many were the line of their offset, and the first few and the last. */
    record ReadBack(long records, long identical, List<Excerpt> excerpts) {}

    private LinesTopic() {}

    /** Makes the topic, sends every line, and returns how many the broker acknowledged. */
    static long write(Address broker, Sample sample) throws IOException {
        try (var admin = new Admin(Map.of("bootstrap.servers", broker.toString()))) {
            admin.createTopic(new NewTopic(PARTITION.topic(), 1, 1));
        }
        var acknowledged = new AtomicLong();
        var failure = new AtomicReference<Throwable>();
        Map<String, ?> settings = Map.of(
                "bootstrap.servers", broker.toString(), "acks", "all", "delivery.timeout.ms", PATIENCE.toMillis());
        try (var producer = new Producer<>(settings, Serializer.bytes(), Serializer.bytes());
                Lines lines = sample.lines()) {
            for (byte[] line = lines.next(); line.length > 0 && failure.get() == null; line = lines.next()) {
                var unused = producer.send(new ProducerRecord<>(PARTITION.topic(), line))
                        .whenComplete((where, refusal) -> {
                            if (refusal == null) {
                                acknowledged.incrementAndGet();
                            } else {
                                failure.compareAndSet(null, refusal);
                            }
                        });
            }
        }
        Throwable first = failure.get();
        if (first != null) {
            throw new IOException("the broker did not take every line: " + first.getMessage(), first);
        }
        return acknowledged.get();
    }

    /** Reads the whole partition, and compares each record with the line that was sent in its place. */
    static ReadBack readBack(Address broker, Sample sample) throws IOException {
        long records = 0;
        long identical = 0;
        List<Excerpt> excerpts = new ArrayList<>();
        Map<String, ?> settings = Map.of("bootstrap.servers", broker.toString(), "auto.offset.reset", "earliest");
        try (var consumer = new Consumer<>(settings, Deserializer.bytes(), Deserializer.bytes());
                Lines lines = sample.lines()) {
            consumer.assign(List.of(PARTITION));
            long end = Objects.requireNonNull(
                    consumer.endOffsets(List.of(PARTITION)).get(PARTITION));
            while (consumer.position(PARTITION) < end) {
                ConsumerRecords<byte[], byte[]> polled = consumer.poll(PATIENCE);
                if (polled.isEmpty()) {
                    break;
                }
                for (ConsumerRecord<byte[], byte[]> record : polled) {
                    byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
                    if (Arrays.equals(value, lines.next()) && record.offset() == records) {
                        identical++;
                    }
                    if (records++ < EXCERPTS || record.offset() == end - 1) {
                        excerpts.add(new Excerpt(record.offset(), Printable.excerpt(value)));
                    }
                }
            }
        }
        return new ReadBack(records, identical, excerpts);
    }
}
