package dev.logwright.clients;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Member;
import dev.logwright.clients.internal.producer.CustomPartitioner;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.clients.internal.producer.Transactions;
import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends records, in batches, from a thread of its own. It is thread-safe, and one shared by many threads makes better
 * batches than several.
 *
 * <p>Records that one thread sends to one partition are written in that order. A batch is sent again until it is
 * acknowledged or {@code delivery.timeout.ms} has passed. With {@code enable.idempotence}, which is the default at
 * {@code acks=all}, it is still written only once. A record that timed out may have been written all the same.
 *
 * <p>With a {@code transactional.id}, every record belongs to a transaction. The calls that manage those wait for each
 * answer for up to {@code max.block.ms}, and throw {@link ProducerFencedException} once a newer producer has the id.
 */
public final class Producer<K, V> implements AutoCloseable {
    private final ProducerSettings settings;
    private final Serializer<K> keySerializer;
    private final Serializer<V> valueSerializer;
    private final ClientThread thread;
    private final ProducerCore core;
    private final MemoryGate freeMemory;
    private final Courier courier;
    private volatile boolean closing;

    /**
     * Makes a producer, which connects when it first has something to send.
     *
     * @throws IllegalArgumentException if a setting is unknown or has a bad value, or {@code bootstrap.servers} is missing
     */
    public Producer(Map<String, ?> settings, Serializer<K> keySerializer, Serializer<V> valueSerializer) {
        this(settings, keySerializer, valueSerializer, null);
    }

    /** Makes a producer whose partitioner, unless it is null, places every record that names no partition. */
    public Producer(
            Map<String, ?> settings,
            Serializer<K> keySerializer,
            Serializer<V> valueSerializer,
            @Nullable Partitioner partitioner) {
        this.settings = ProducerSettings.of(settings);
        this.keySerializer = requireNonNull(keySerializer, "keySerializer");
        this.valueSerializer = requireNonNull(valueSerializer, "valueSerializer");
        thread = new ClientThread("producer");
        CustomPartitioner custom = partitioner == null
                ? null
                : (record, count) -> partitioner.partition(record.topic(), record.key(), record.value(), count);
        core = new ProducerCore(thread.environment(), this.settings, custom);
        freeMemory = new MemoryGate(thread, this.settings.bufferMemory());
        courier = new Courier(thread, core, freeMemory);
    }

    /**
     * Copies a record into the buffer. This blocks only while {@code buffer.memory} is full, for up to {@code
     * max.block.ms}.
     *
     * <p>If the record is not delivered, the future fails with a {@link ClientException}. Callbacks that are attached
     * before it completes run on the producer's thread. They may send, but must not wait for anything.
     *
     * @throws IllegalStateException if the producer is closed
     */
    public CompletableFuture<RecordMetadata> send(ProducerRecord<K, V> record) {
        return send(record, (metadata, exception) -> {});
    }

    /**
     * As the other {@code send}, and calls back just before the future completes. The callbacks of the records that one
     * thread sends to one partition run in that order. One for a record that is refused at once runs in this call.
     */
    public CompletableFuture<RecordMetadata> send(ProducerRecord<K, V> record, Callback callback) {
        requireNonNull(callback, "callback");
        if (closing) {
            throw new IllegalStateException("the producer is closed");
        }
        var outgoing = new OutgoingRecord(
                record.topic(),
                record.partition(),
                record.timestamp(),
                serialize(keySerializer, record.topic(), record.key()),
                serialize(valueSerializer, record.topic(), record.value()),
                record.headers().stored());
        Optional<ClientFailure> refusal = settings.refusal(outgoing).or(() -> reserveMemory(outgoing));
        if (refusal.isEmpty()) {
            return courier.send(outgoing, callback);
        }
        if (settings.transactionalId() != null) {
            thread.post(() -> core.transactions().recordFailed(refusal.get()));
        }
        var result = new CompletableFuture<RecordMetadata>();
        Courier.tell(callback, result, null, new ClientException(refusal.get()));
        return result;
    }

    /** Fences earlier producers with this id, and finishes what they left open. Call it once, before anything else. */
    public void initTransactions() {
        transact(Transactions::init);
    }

    /** Begins a transaction. If a request of the last one went unanswered, this first waits for a new epoch. */
    public void beginTransaction() {
        transact(Transactions::begin);
    }

    /**
     * Makes a consumer's offsets part of the transaction. If this fails, abort.
     *
     * @throws CommitFailedException if the group has moved on without that consumer
     */
    public void sendOffsetsToTransaction(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
        Map<TopicPartition, Committed> checked = Arguments.offsets(offsets);
        Member member = group.member();
        try {
            transact(transactions -> transactions.sendOffsets(checked, member));
        } catch (ClientException e) {
            throw CommitFailedException.ifRefused(e);
        }
    }

    /**
     * Flushes, and commits if every record has been delivered.
     *
     * @throws ClientException if it {@linkplain ClientException#isInDoubt is in doubt}, call this again to learn the
     *     outcome. Otherwise nothing has been committed: abort
     */
    public void commitTransaction() {
        transact(Transactions::commit);
    }

    /** Fails the records that have not been sent, and undoes the rest. If it runs out of time, call it again. */
    public void abortTransaction() {
        transact(Transactions::abort);
    }

    /** Describes a topic's partitions. Like a record, it makes the topic if the broker allows, and waits for it. */
    public List<PartitionInfo> partitionsFor(String topic) {
        requireNonNull(topic, "topic");
        return PartitionInfo.inOrder(thread.await(() -> core.partitionsFor(topic)));
    }

    /**
     * Sends what is in the buffer at once, and waits until each record sent so far has succeeded or failed. As in Kafka,
     * only a record's future tells which.
     */
    public void flush() {
        thread.await(core::flush);
    }

    /** Flushes, which takes no longer than {@code delivery.timeout.ms}, and then ends the producer's thread. */
    @Override
    public void close() {
        close(Duration.ofMillis(Long.MAX_VALUE));
    }

    /** As {@link #close()}, but when the time is up the remaining futures fail with an {@code IllegalStateException}. */
    public void close(Duration timeout) {
        long millis = Arguments.millis(timeout);
        thread.checkNotCurrent();
        closing = true;
        try {
            thread.start(core::flush).get(millis, MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            // Out of time, or stopped already. Either way each record's own future tells its sender.
        } catch (InterruptedException e) {
            throw thread.interrupted(e);
        } finally {
            thread.close();
        }
    }

    private void transact(Function<Transactions, CompletableFuture<Void>> call) {
        try {
            thread.await(() -> call.apply(core.transactions()));
        } catch (ClientException e) {
            throw ProducerFencedException.ifFenced(e);
        }
    }

    /** Returns why there is no room for the record, if there is none. */
    private Optional<ClientFailure> reserveMemory(OutgoingRecord record) {
        int memory = (int) record.memory();
        long patience = thread.isCurrent() ? 0 : settings.maxBlockMillis();
        if (freeMemory.tryReserve(memory, 0)) {
            return Optional.empty();
        }
        // Batches that linger for more records would wait in vain.
        var unused = thread.start(core::flush);
        return freeMemory.tryReserve(memory, patience)
                ? Optional.empty()
                : Optional.of(settings.bufferFull().prevented(record.action(), patience));
    }

    /** Copies the bytes, because they are batched later and the caller may reuse the array. */
    private static <T> byte @Nullable [] serialize(Serializer<T> serializer, String topic, @Nullable T data) {
        return data == null ? null : serializer.serialize(topic, data).clone();
    }
}
