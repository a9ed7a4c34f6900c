package dev.logwright.lab.demo;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** The producer's part in {@link CrashDemo}: sends a file one line to a record, and notes each acknowledgement. */
final class LineStream implements Closeable {
    /** One partition, because only a partition keeps records in order. */
    static final TopicPartition PARTITION = new TopicPartition("lines", 0);

    /** A short file would be gone in one batch, so its lines are spread over this long. */
    private static final Duration LEAST_DURATION = Duration.ofSeconds(2);

    private static final Duration PATIENCE = Duration.ofSeconds(45);

    private final Lines lines;
    private final Producer<byte[], byte[]> producer;
    private final long[] offsets;
    private final AtomicLong acknowledged = new AtomicLong();
    private final AtomicLong longestWaitNanos = new AtomicLong();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private int sent;

    LineStream(String bootstrap, Sample sample) throws IOException {
        lines = sample.lines();
        offsets = new long[Math.toIntExact(sample.lineCount())];
        Map<String, ?> settings =
                Map.of("bootstrap.servers", bootstrap, "acks", "all", "delivery.timeout.ms", PATIENCE.toMillis());
        producer = new Producer<>(settings, Serializer.bytes(), Serializer.bytes());
    }

    /** Sends lines until {@code count} have gone. The last of them may still be on their way when this returns. */
    void sendUpTo(long count) throws IOException, InterruptedException {
        long due = System.nanoTime();
        while (sent < count && failure.get() == null) {
            NANOSECONDS.sleep(due - System.nanoTime());
            send(sent++, lines.next());
            if (sent == 1) {
                // The first has to find the leader and connect, and the stream is not under way until it is through.
                producer.flush();
                due = System.nanoTime();
            }
            due += LEAST_DURATION.toNanos() / offsets.length;
        }
    }

    /** Sends the rest, and returns once every line has been acknowledged. */
    void finish() throws IOException, InterruptedException {
        sendUpTo(offsets.length);
        producer.flush();
        Throwable first = failure.get();
        if (first != null) {
            throw new IOException("the cluster did not take every line: " + first.getMessage(), first);
        }
    }

    long acknowledged() {
        return acknowledged.get();
    }

    Duration longestWait() {
        return Duration.ofNanos(longestWaitNanos.get());
    }

    /** Returns the offset that each line was acknowledged at. Call it after {@link #finish}. */
    long[] offsets() {
        return offsets;
    }

    @Override
    public void close() throws IOException {
        try (lines) {
            producer.close();
        }
    }

    private void send(int number, byte[] line) {
        long sentAt = System.nanoTime();
        var unused = producer.send(new ProducerRecord<>(PARTITION.topic(), line))
                .whenComplete((where, refusal) -> {
                    if (refusal == null) {
                        offsets[number] = where.offset();
                        longestWaitNanos.accumulateAndGet(System.nanoTime() - sentAt, Math::max);
                        acknowledged.incrementAndGet();
                    } else {
                        failure.compareAndSet(null, refusal);
                    }
                });
    }
}
