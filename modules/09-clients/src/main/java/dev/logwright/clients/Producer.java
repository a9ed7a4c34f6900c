package dev.logwright.clients;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Sends records, in batches, from a thread of its own. It is thread-safe, and one shared by many threads makes better
 * batches than several.
 *
 * <p>Records that one thread sends to one partition are written in that order. A batch is sent again until it is
 * acknowledged or {@code delivery.timeout.ms} has passed, so if an acknowledgement is lost its records are written
 * twice, and a record that timed out may have been written all the same.
 */
public final class Producer<K, V> implements AutoCloseable {
    private final ProducerSettings settings;
    private final Serializer<K> keySerializer;
    private final Serializer<V> valueSerializer;
    private final ClientThread thread;
    private final ProducerCore core;

    /** The core refuses a record for which it has no room. Callers queue here instead, until it has. */
    private final Semaphore freeMemory;

    private volatile boolean closing;

    /**
     * Makes a producer, which connects when it first has something to send.
     *
     * @throws IllegalArgumentException if a setting is unknown or has a bad value, or {@code bootstrap.servers} is missing
     */
    public Producer(Map<String, ?> settings, Serializer<K> keySerializer, Serializer<V> valueSerializer) {
        this.settings = ProducerSettings.of(settings);
        this.keySerializer = requireNonNull(keySerializer, "keySerializer");
        this.valueSerializer = requireNonNull(valueSerializer, "valueSerializer");
        freeMemory = new Semaphore(this.settings.bufferMemory(), /* fair= */ true);
        thread = new ClientThread("producer");
        core = new ProducerCore(thread.environment(), this.settings);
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
        if (closing) {
            throw new IllegalStateException("the producer is closed");
        }
        var outgoing = new OutgoingRecord(
                record.topic(),
                record.partition(),
                serialize(keySerializer, record.topic(), record.key()),
                serialize(valueSerializer, record.topic(), record.value()));
        Optional<ClientFailure> refusal = settings.refusal(outgoing).or(() -> reserveMemory(outgoing));
        if (refusal.isPresent()) {
            return failedFuture(new ClientException(refusal.get()));
        }
        int memory = (int) outgoing.memory();
        var result = new GuardedFuture<RecordMetadata>(thread);
        var unused = thread.start(() -> core.send(outgoing)).whenComplete((receipt, failure) -> {
            freeMemory.release(memory);
            if (failure == null) {
                result.complete(new RecordMetadata(receipt));
            } else {
                result.completeExceptionally(thread.translate(failure));
            }
        });
        return result;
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

    /** Returns why there is no room for the record, if there is none. */
    private Optional<ClientFailure> reserveMemory(OutgoingRecord record) {
        int memory = (int) record.memory();
        long patience = thread.isCurrent() ? 0 : settings.maxBlockMillis();
        try {
            if (freeMemory.tryAcquire(memory, 0, MILLISECONDS)) {
                return Optional.empty();
            }
            // Batches that linger for more records would wait in vain.
            var unused = thread.start(core::flush);
            return freeMemory.tryAcquire(memory, patience, MILLISECONDS)
                    ? Optional.empty()
                    : Optional.of(settings.bufferFull().prevented(record.action(), patience));
        } catch (InterruptedException e) {
            throw thread.interrupted(e);
        }
    }

    /** Copies the bytes, because they are batched later and the caller may reuse the array. */
    private static <T> byte @Nullable [] serialize(Serializer<T> serializer, String topic, @Nullable T data) {
        return data == null ? null : serializer.serialize(topic, data).clone();
    }
}
