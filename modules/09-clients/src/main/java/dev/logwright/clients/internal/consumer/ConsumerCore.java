package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.clients.internal.Retries;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListOffsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;

/**
 * A consumer that never waits. A poll is two steps, {@link #awaitRecords} and then {@link #take}, so that a caller who
 * stops waiting has lost nothing. It makes requests only while somebody waits, and once after each poll, to read ahead.
 */
public final class ConsumerCore {
    private final ConsumerSettings settings;
    private final Assignment assignment;
    private final OffsetFinder offsets;
    private final Fetcher fetcher;
    private final Retries retries;
    private final Waiters waiters;
    private final Alarm alarm;

    public ConsumerCore(Environment environment, ConsumerSettings settings) {
        this.settings = settings;
        var connections = new Connections(environment, settings.client());
        var cluster = new Cluster(environment, settings.client(), connections, /* createMissing= */ false);
        assignment = new Assignment(settings);
        offsets = new OffsetFinder(connections, cluster);
        retries = new Retries(environment.loop(), settings.client(), settings.apiTimeoutMillis());
        waiters = new Waiters(environment.loop());
        alarm = new Alarm(environment, this::serveWaiters);
        fetcher = new Fetcher(environment, settings, assignment, cluster, offsets, alarm::ring);
    }

    public void assign(Collection<TopicPartition> partitions) {
        assignment.assign(partitions);
        alarm.ring();
    }

    public void seek(TopicPartition partition, long offset) {
        assignment.restart(partition, settings.resetTo()).moveTo(offset);
        alarm.ring();
    }

    /** No partitions stands for all that are assigned. If one is not assigned, none is moved. */
    public void seekToBeginning(Collection<TopicPartition> partitions) {
        List<Cursor> cursors = partitions.isEmpty()
                ? assignment.cursors()
                : partitions.stream().map(assignment::cursor).toList();
        cursors.forEach(cursor -> assignment.restart(cursor.partition(), OptionalLong.of(ListOffsets.EARLIEST)));
        alarm.ring();
    }

    /** Completes when {@link #take} has records to return or a failure to throw, or else when the time is up. */
    public CompletableFuture<Void> awaitRecords(long timeoutMillis) {
        if (assignment.cursors().isEmpty()) {
            throw new IllegalStateException("this consumer has no partitions to poll: call assign first");
        }
        alarm.ring();
        return waiters.until(
                () -> assignment.cursors().stream().anyMatch(cursor -> cursor.peek() != null || cursor.hasFailure()),
                timeoutMillis);
    }

    /**
     * Returns records that have been fetched, and moves past them. A record that the decoder throws at is not passed.
     *
     * @throws ClientFailure only when no position has moved over a record, so that none is lost with it
     */
    public <T> List<T> take(BiFunction<TopicPartition, LogRecord, T> decoder) {
        List<Cursor> cursors = assignment.cursors();
        cursors.forEach(Cursor::throwFailure);
        var taken = new ArrayList<T>();
        cursors.forEach(cursor -> drain(cursor, decoder, taken));
        if (taken.isEmpty()) {
            cursors.forEach(Cursor::throwFailure);
        }
        alarm.ringAt(fetcher.request());
        return taken;
    }

    public CompletableFuture<Long> position(TopicPartition partition) {
        BooleanSupplier settled = () -> !assignment.contains(partition)
                || assignment.cursor(partition).position().isPresent()
                || assignment.cursor(partition).hasFailure();
        alarm.ring();
        return waiters.until(settled, settings.apiTimeoutMillis()).thenApply(over -> {
            Cursor cursor = assignment.cursor(partition);
            return cursor.position().orElseGet(() -> {
                cursor.throwFailure();
                throw cursor.lastFailure().prevented("find the position in " + partition, settings.apiTimeoutMillis());
            });
        });
    }

    public CompletableFuture<Map<TopicPartition, Long>> beginningOffsets(Collection<TopicPartition> partitions) {
        return findAll(partitions, ListOffsets.EARLIEST, "beginning");
    }

    public CompletableFuture<Map<TopicPartition, Long>> endOffsets(Collection<TopicPartition> partitions) {
        return findAll(partitions, ListOffsets.LATEST, "end");
    }

    private CompletableFuture<Map<TopicPartition, Long>> findAll(
            Collection<TopicPartition> partitions, long timestamp, String what) {
        var found = new TreeMap<TopicPartition, Long>();
        CompletableFuture<?>[] searches = new TreeSet<>(partitions)
                .stream()
                        .map(each -> retries.run(
                                        "find the " + what + " of " + each, () -> offsets.find(each, timestamp))
                                .thenAccept(offset -> found.put(each, offset)))
                        .toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(searches).thenApply(all -> found);
    }

    private <T> void drain(Cursor cursor, BiFunction<TopicPartition, LogRecord, T> decoder, List<T> taken) {
        while (taken.size() < settings.maxPollRecords()) {
            LogRecord record = cursor.peek();
            if (record == null) {
                return;
            }
            try {
                taken.add(decoder.apply(cursor.partition(), record));
            } catch (RuntimeException e) {
                cursor.report(new ClientFailure(ErrorCode.INVALID_RECORD, e.toString(), e)
                        .prevented("deserialize offset " + record.offset() + " of " + cursor.partition()));
                return;
            }
            cursor.advance();
        }
    }

    private void serveWaiters() {
        waiters.check();
        if (!waiters.isEmpty()) {
            alarm.ringAt(fetcher.request());
        }
    }
}
