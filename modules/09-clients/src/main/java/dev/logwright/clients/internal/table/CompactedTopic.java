package dev.logwright.clients.internal.table;

import dev.logwright.clients.Admin;
import dev.logwright.clients.ClientException;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.RecordMetadata;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Clock;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.real.SystemClock;
import dev.logwright.wire.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One partition of text keys and values, made at the first write. Its calls block, and take one thread at a time. */
public final class CompactedTopic implements AutoCloseable {
    private static final int USUAL_REPLICAS = 3;
    private static final Duration POLL = Duration.ofMillis(200);
    private static final String API_TIMEOUT = "default.api.timeout.ms";

    /** Compaction leaves the last hour alone, so that clients who race each other all see the same order. */
    private static final Duration COMPACTION_LAG = Duration.ofHours(1);

    /** Is given each record in the log's order. A null value deletes the key. */
    public interface Reader {
        void apply(String key, @Nullable String value);
    }

    private final Clock clock = new SystemClock();
    private final TopicPartition partition;
    private final Reader reader;
    private final int timeoutMillis;
    private final Admin admin;
    private final Consumer<String, String> consumer;
    private final Producer<String, String> producer;
    private boolean exists;
    private boolean writable;
    private long writtenUpTo;

    /** Takes the settings of an {@link Admin}. */
    public CompactedTopic(Map<String, ?> settings, String name, Reader reader) {
        this.reader = reader;
        partition = new TopicPartition(name, 0);
        admin = new Admin(settings);
        var own = new TreeMap<String, Object>(settings);
        own.put("auto.offset.reset", "earliest");
        consumer = new Consumer<>(own, Deserializer.string(), Deserializer.string());
        own.remove("auto.offset.reset");
        timeoutMillis = Integer.parseInt(
                Objects.toString(own.remove(API_TIMEOUT), "60000").strip());
        own.put("linger.ms", 0);
        own.put("delivery.timeout.ms", timeoutMillis);
        producer = new Producer<>(own, Serializer.string(), Serializer.string());
    }

    /** Gives the reader all that it has not seen of what had been written before this call. */
    public void catchUp() {
        if (!exists()) {
            return;
        }
        // A new leader may name an end that is behind a write which the old one acknowledged.
        long end = Math.max(
                writtenUpTo,
                Objects.requireNonNull(consumer.endOffsets(List.of(partition)).get(partition)));
        consumer.assign(List.of(partition));
        repeatUntil(() -> consumer.position(partition) >= end, "read it up to offset " + end, this::poll);
    }

    /** Returns once every in-sync replica has these records. */
    public void write(Map<String, String> records) {
        if (!writable) {
            prepare();
            writable = true;
        }
        var sent = new ArrayList<CompletableFuture<RecordMetadata>>();
        records.forEach(
                (key, value) -> sent.add(producer.send(new ProducerRecord<>(partition.topic(), 0, key, value))));
        try {
            sent.forEach(each -> writtenUpTo = Math.max(writtenUpTo, each.join().offset() + 1));
        } catch (CompletionException e) {
            throw Failures.cause(e) instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        try (admin;
                consumer) {
            producer.close(Duration.ZERO);
        }
    }

    private boolean exists() {
        exists = exists || admin.listTopics().contains(partition.topic());
        return exists;
    }

    private void poll() {
        consumer.poll(POLL).forEach(record -> reader.apply(Objects.toString(record.key(), ""), record.value()));
    }

    private void repeatUntil(BooleanSupplier done, String goal, Runnable step) {
        long deadline = clock.monotonicMillis() + timeoutMillis;
        while (!done.getAsBoolean()) {
            if (clock.monotonicMillis() > deadline) {
                throw new UnusableTopicException("Could not use " + partition.topic() + ": " + timeoutMillis
                        + " ms were not enough to " + goal + ".");
            }
            step.run();
        }
    }

    private void create() {
        var configs = new TreeMap<String, String>();
        configs.put("cleanup.policy", "compact");
        configs.put("min.compaction.lag.ms", String.valueOf(COMPACTION_LAG.toMillis()));
        int replicas = Math.min(USUAL_REPLICAS, admin.describeCluster().nodes().size());
        try {
            admin.createTopic(new NewTopic(partition.topic(), 1, replicas).withConfigs(configs));
        } catch (ClientException e) {
            if (!e.error().equals(ErrorCode.TOPIC_ALREADY_EXISTS.name())) {
                throw e;
            }
        }
        // If another client was quicker, the broker that we ask may not have heard yet.
        repeatUntil(this::exists, "find it", () -> LockSupport.parkNanos(POLL.toNanos()));
    }

    private void prepare() {
        String name = partition.topic();
        if (!exists()) {
            create();
        }
        // Looking at a topic is enough to make some clients create it, with the broker's defaults.
        if (admin.describeTopicConfigs(name).stream()
                .noneMatch(entry -> entry.name().equals("cleanup.policy") && "compact".equals(entry.value()))) {
            throw new UnusableTopicException(
                    "Could not write to " + name + ": its records would expire, so set its cleanup.policy to compact.");
        }
    }
}
