package dev.logwright.clients;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.consumer.FetchedRecord;
import dev.logwright.clients.internal.consumer.Position;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Handover;
import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * Reads partitions, each in order from its position: either those that you {@link #assign}, or its share of the topics
 * to which its group {@linkplain #subscribe subscribes}. It follows leaders as they move and brokers as they restart.
 *
 * <p>It is thread-safe, and closing it ends another thread's poll. But a poll also says "I have finished with all
 * earlier records", so in a group, poll from one thread.
 *
 * <p>A call that must ask a broker keeps trying for {@code default.api.timeout.ms}, and then throws a {@link
 * ClientException}. Polling with nothing to read, naming a partition that is not assigned, using a group without a
 * {@code group.id}, or using a closed consumer is an {@code IllegalStateException}.
 */
public final class Consumer<K, V> implements AutoCloseable {
    private static final Handover.Listener NO_LISTENER = handover -> completedFuture(null);

    private final Decoder<K, V> decoder;
    private final ClientThread thread;
    private final Inbox inbox;
    private final ConsumerCore core;
    private final AtomicBoolean closed = new AtomicBoolean();

    /**
     * Makes a consumer, which connects when it is first asked for something.
     *
     * @throws IllegalArgumentException if a setting is unknown or has a bad value, or {@code bootstrap.servers} is missing
     */
    public Consumer(Map<String, ?> settings, Deserializer<K> keyDeserializer, Deserializer<V> valueDeserializer) {
        ConsumerSettings checked = ConsumerSettings.of(settings);
        decoder = new Decoder<>(keyDeserializer, valueDeserializer);
        thread = new ClientThread("consumer");
        inbox = new Inbox(thread);
        core = new ConsumerCore(thread.environment(), checked);
    }

    /**
     * Reads these partitions from now on, and no others. One that was assigned already keeps its position. A new one
     * starts at its group's committed offset, or else where {@code auto.offset.reset} says, unless you seek.
     */
    public void assign(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.run(() -> core.assign(checked));
    }

    /** Shares these topics, and no others, with the rest of the group. The next poll joins it. None unsubscribes. */
    public void subscribe(Collection<String> topics) {
        subscribeToNames(topics, NO_LISTENER);
    }

    public void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
        subscribeToNames(topics, inbox.forward(requireNonNull(listener, "listener")));
    }

    /** Subscribes to the topics whose whole names match, internal ones aside. New ones are noticed in time. */
    public void subscribe(Pattern topics) {
        subscribeToPattern(topics, NO_LISTENER);
    }

    public void subscribe(Pattern topics, ConsumerRebalanceListener listener) {
        subscribeToPattern(topics, inbox.forward(requireNonNull(listener, "listener")));
    }

    /** Gives up all partitions, however they came, and leaves the group. It commits nothing by itself. */
    public void unsubscribe() {
        inbox.seeThrough(core::unsubscribe);
    }

    public Set<String> subscription() {
        return thread.call(core::subscription);
    }

    /** Returns the partitions being read now. In a group they change only inside a poll. */
    public Set<TopicPartition> assignment() {
        return thread.call(core::assignment);
    }

    /**
     * Returns up to {@code max.poll.records} records as soon as there are any, or none after the timeout. This is also
     * where the consumer takes part in rebalances, and commits automatically what earlier polls returned.
     *
     * @throws ClientException if the next record is damaged or cannot be deserialized, or a partition or the group has
     *     been failing for {@code default.api.timeout.ms}. No record is skipped: poll to try again, or seek past it
     */
    public ConsumerRecords<K, V> poll(Duration timeout) {
        Map<TopicPartition, List<FetchedRecord>> fetched = awaitRecords(Arguments.millis(timeout));
        Map<TopicPartition, List<ConsumerRecord<K, V>>> records = decoder.decode(fetched);
        if (!records.isEmpty()) {
            // Decoding may have stopped early, and a position must pass only what the caller gets.
            var used = new LinkedHashMap<TopicPartition, List<FetchedRecord>>();
            records.forEach((partition, decoded) ->
                    used.put(partition, requireNonNull(fetched.get(partition)).subList(0, decoded.size())));
            Set<TopicPartition> stillCurrent = thread.call(() -> core.pass(used));
            records.keySet().retainAll(stillCurrent);
        }
        return new ConsumerRecords<>(records);
    }

    /**
     * Commits the positions, and so all records that have been returned.
     *
     * @throws CommitFailedException if the group has moved on without this consumer
     */
    public void commitSync() {
        awaitCommit(core::commit);
    }

    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
        awaitCommit(commitOf(offsets));
    }

    /**
     * As {@link #commitSync()}, without waiting. Commits take effect in the order in which they are made. The future's
     * callbacks run on the consumer's own thread, and must not call the consumer or wait for anything.
     */
    public CompletableFuture<Void> commitAsync() {
        return inBackground(core::commit);
    }

    public CompletableFuture<Void> commitAsync(Map<TopicPartition, OffsetAndMetadata> offsets) {
        return inBackground(commitOf(offsets));
    }

    /** Returns the group's offsets, leaving out the partitions that have none. They need not be assigned. */
    public Map<TopicPartition, OffsetAndMetadata> committed(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        var offsets = new TreeMap<TopicPartition, OffsetAndMetadata>();
        inbox.await(() -> core.committed(checked))
                .forEach((partition, committed) -> offsets.put(partition, new OffsetAndMetadata(committed)));
        return offsets;
    }

    /** Returns who this consumer is in its group, for {@link Producer#sendOffsetsToTransaction}. Ask after each poll. */
    public ConsumerGroupMetadata groupMetadata() {
        return new ConsumerGroupMetadata(thread.call(() -> core.group().member()));
    }

    /** Makes the next poll of this partition start at {@code offset}. */
    public void seek(TopicPartition partition, long offset) {
        seek(partition, new OffsetAndMetadata(offset));
    }

    /** As the other {@code seek}. If the offset has a leader epoch, a log that has been cut since is noticed. */
    public void seek(TopicPartition partition, OffsetAndMetadata offset) {
        var position = new Position(offset.offset(), offset.committed().leaderEpoch());
        thread.run(() -> core.seek(partition, position));
    }

    /** Goes back to the first record that each partition still has. No partitions stands for all that are assigned. */
    public void seekToBeginning(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.run(() -> core.seekToBeginning(checked));
    }

    /** Skips to each partition's end, as it is at the next poll or {@link #position}. No partitions stands for all. */
    public void seekToEnd(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.run(() -> core.seekToEnd(checked));
    }

    /** Returns the offset from which the next poll will read. */
    public long position(TopicPartition partition) {
        return inbox.await(() -> core.position(partition));
    }

    /** Returns nothing of these partitions until they are resumed or taken away. Go on polling, to stay in the group. */
    public void pause(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.run(() -> core.setPaused(checked, true));
    }

    public void resume(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.run(() -> core.setPaused(checked, false));
    }

    public Set<TopicPartition> paused() {
        return thread.call(core::paused);
    }

    /** Returns the first offset that each partition still has. They need not be assigned. */
    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        return inbox.await(() -> core.beginningOffsets(checked));
    }

    /** Returns the offset after the last that can be read in each partition. They need not be assigned. */
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        return inbox.await(() -> core.endOffsets(checked));
    }

    /** Finds the first record at or after each time, to seek to. A partition that has none is left out. */
    public Map<TopicPartition, OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> times) {
        Map<TopicPartition, Long> checked = Arguments.byPartition(times);
        checked.values().forEach(Arguments::checkTimestamp);
        var found = new TreeMap<TopicPartition, OffsetAndTimestamp>();
        inbox.await(() -> core.lookups().offsetsForTimes(checked)).forEach((partition, answer) -> {
            if (answer.offset() >= 0) {
                found.put(partition, new OffsetAndTimestamp(answer.offset(), answer.timestamp()));
            }
        });
        return found;
    }

    /** Describes a topic's partitions: none, if there is no such topic. */
    public List<PartitionInfo> partitionsFor(String topic) {
        requireNonNull(topic, "topic");
        return PartitionInfo.inOrder(inbox.await(() -> core.lookups().partitionsFor(topic)));
    }

    /** Makes the call that is waiting for a broker, or else the next such call, throw {@link WakeupException}. */
    public void wakeup() {
        inbox.wakeUp();
    }

    /** As {@link #close(Duration)}, with 30 seconds. */
    @Override
    public void close() {
        close(Duration.ofSeconds(30));
    }

    /** Commits if that is automatic, and leaves the group, as far as time allows. Then ends the consumer's thread. */
    public void close(Duration timeout) {
        long millis = Arguments.millis(timeout);
        thread.checkNotCurrent();
        inbox.checkNotInListener();
        if (closed.getAndSet(true)) {
            return;
        }
        // A thread that has been interrupted is probably closing for that very reason.
        boolean interrupted = Thread.interrupted();
        try {
            inbox.ignoreWakeups();
            inbox.seeThrough(() -> core.close(millis));
        } finally {
            thread.close();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A trip to the loop costs as much as hundreds of records do, so the one that waits for them also brings them. */
    private Map<TopicPartition, List<FetchedRecord>> awaitRecords(long millis) {
        inbox.checkNotInListener();
        Map<TopicPartition, List<FetchedRecord>> fetched;
        try {
            fetched = inbox.awaitAndListen(() -> core.awaitRecords(millis).thenApply(over -> core.glance()));
        } catch (RuntimeException | Error e) {
            thread.post(core::abandonPolls);
            throw e;
        }
        return fetched.isEmpty() ? thread.call(core::peek) : fetched;
    }

    private void subscribeToNames(Collection<String> topics, Handover.Listener listener) {
        List<String> checked = Arguments.topics(topics);
        if (checked.isEmpty()) {
            unsubscribe();
        } else {
            thread.run(() -> core.group().subscribe(checked, listener));
        }
    }

    private void subscribeToPattern(Pattern topics, Handover.Listener listener) {
        requireNonNull(topics, "topics");
        thread.run(() -> core.group().subscribe(topics, listener));
    }

    private Callable<CompletableFuture<Void>> commitOf(Map<TopicPartition, OffsetAndMetadata> offsets) {
        Map<TopicPartition, Committed> checked = Arguments.offsets(offsets);
        return () -> core.group().commit(checked);
    }

    private void awaitCommit(Callable<CompletableFuture<Void>> commit) {
        try {
            inbox.await(commit);
        } catch (ClientException e) {
            throw CommitFailedException.ifRefused(e);
        }
    }

    private CompletableFuture<Void> inBackground(Callable<CompletableFuture<Void>> commit) {
        // With no group.id this throws, here and not through the future.
        thread.run(core::group);
        var result = new GuardedFuture<Void>(thread);
        var unused = thread.start(commit).whenComplete((done, failure) -> {
            if (failure == null) {
                result.complete(null);
            } else {
                result.completeExceptionally(CommitFailedException.ifRefused(thread.translate(failure)));
            }
        });
        return result;
    }
}
