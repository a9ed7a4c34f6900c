package dev.logwright.clients.internal.consumer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.clients.internal.Retries;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Context;
import dev.logwright.clients.internal.group.Group;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.wire.message.ListOffsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that never waits. A poll is three steps, {@link #awaitRecords}, {@link #peek} and {@link #pass}, and only
 * the last moves a position, so a caller who stops halfway has lost nothing. It fetches only while somebody waits, and
 * when a poll has used up a partition's records, to read ahead.
 */
public final class ConsumerCore {
    private final EventLoop loop;
    private final ConsumerSettings settings;
    private final Assignment assignment;
    private final @Nullable Group group;
    private final Fetcher fetcher;
    private final Retries retries;
    private final Lookups lookups;
    private final Alarm alarm;

    /** The callers of {@link #awaitRecords}. */
    private final Waiters polls;

    /** The callers of {@link #position}. */
    private final Waiters questions;

    public ConsumerCore(Environment environment, ConsumerSettings settings) {
        this.loop = environment.loop();
        this.settings = settings;
        var connections = new Connections(environment, settings.client());
        var bootstrap = new Bootstrap(connections, settings.client().bootstrapServers());
        int maxAge = settings.metadataMaxAgeMillis();
        var cluster = new Cluster(environment, bootstrap, connections, maxAge, /* createMissing= */ false);
        var offsets = new OffsetFinder(connections, cluster, settings.isolationLevel());
        assignment = new Assignment(settings);
        retries = new Retries(loop, settings.client(), settings.apiTimeoutMillis());
        lookups = new Lookups(bootstrap, offsets, retries);
        polls = new Waiters(loop);
        questions = new Waiters(loop);
        alarm = new Alarm(environment, this::serveWaiters);
        group = settings.group()
                .map(own -> new Context(
                        environment, bootstrap, settings.client(), own, settings.apiTimeoutMillis(), maxAge))
                .map(context -> new Group(context, assignment, alarm::ring))
                .orElse(null);
        var errands = new Errands(environment, cluster, alarm::ring);
        var locator = new Locator(new ResetRule(settings.reset()), offsets, group, errands);
        fetcher = new Fetcher(environment, settings, assignment, cluster, locator, errands);
    }

    /** Throws {@code IllegalStateException} if there is no {@code group.id}. */
    public Group group() {
        if (group == null) {
            throw new IllegalStateException("this consumer is in no group: set group.id to subscribe or to commit");
        }
        return group;
    }

    public Lookups lookups() {
        return lookups;
    }

    public void assign(Collection<TopicPartition> partitions) {
        if (isSubscribed()) {
            throw new IllegalStateException("this consumer's group assigns its partitions: unsubscribe first");
        }
        assignment.assign(partitions);
        alarm.ring();
    }

    /** Stops reading, whether the partitions came from the group or from {@link #assign}. */
    public CompletableFuture<Void> unsubscribe() {
        if (isSubscribed()) {
            return group().unsubscribe();
        }
        assign(List.of());
        return completedFuture(null);
    }

    public SortedSet<TopicPartition> assignment() {
        return assignment.partitions();
    }

    public SortedSet<String> subscription() {
        return group == null ? new TreeSet<>() : group.subscription();
    }

    public void seek(TopicPartition partition, long offset) {
        seek(partition, new Position(offset, -1));
    }

    public void seek(TopicPartition partition, Position position) {
        seek(List.of(partition), new Move.To(position));
    }

    /** No partitions stands for all that are assigned. If one is not assigned, none is moved. */
    public void seekToBeginning(Collection<TopicPartition> partitions) {
        seek(partitions, new Move.ToBeginning());
    }

    public void seekToEnd(Collection<TopicPartition> partitions) {
        seek(partitions, new Move.ToEnd());
    }

    public void setPaused(Collection<TopicPartition> partitions, boolean paused) {
        assignment.setPaused(partitions, paused);
        alarm.ring();
    }

    public SortedSet<TopicPartition> paused() {
        return assignment.paused();
    }

    /** Completes when {@link #peek} has records to return or a failure to throw, or else when the time is up. */
    public CompletableFuture<Void> awaitRecords(long timeoutMillis) {
        if (assignment.cursors().isEmpty() && !isSubscribed()) {
            throw new IllegalStateException("this consumer has no partitions to poll: call assign or subscribe first");
        }
        if (group != null) {
            group.beginPoll();
        }
        CompletableFuture<Void> over = polls.until(this::hasNews, timeoutMillis);
        if (!over.isDone()) {
            alarm.ring();
        }
        return group == null ? over : over.thenRun(group::endPoll);
    }

    /** Ends every {@link #awaitRecords}, for a caller who has gone: the group must not think that it still polls. */
    public void abandonPolls() {
        polls.releaseAll();
    }

    /** Returns the next records of each partition that has any, up to {@code max.poll.records} in all, or throws. */
    public Map<TopicPartition, List<FetchedRecord>> peek() {
        if (group != null) {
            group.throwFailure();
        }
        List<Cursor> cursors = readable();
        cursors.forEach(Cursor::throwFailure);
        Map<TopicPartition, List<FetchedRecord>> next = glance();
        if (next.isEmpty()) {
            cursors.forEach(Cursor::throwFailure);
            alarm.ringAt(fetcher.request());
        }
        return next;
    }

    /**
     * As {@link #peek}, but returns nothing where that would throw. A failure is thrown only once, so it must be kept
     * from a caller who may have stopped waiting.
     */
    public Map<TopicPartition, List<FetchedRecord>> glance() {
        var next = new LinkedHashMap<TopicPartition, List<FetchedRecord>>();
        if (hasFailure()) {
            return next;
        }
        int room = settings.maxPollRecords();
        for (Cursor cursor : readable()) {
            List<FetchedRecord> records = room == 0 ? List.of() : cursor.peek(room);
            if (!records.isEmpty()) {
                next.put(cursor.partition(), records);
                room -= records.size();
            }
        }
        return next;
    }

    /**
     * Moves past records that were peeked at, or the first few of each partition's. Returns the partitions in which it
     * has: the others have been moved, paused or taken away since, and their records must not be used.
     */
    public SortedSet<TopicPartition> pass(Map<TopicPartition, List<FetchedRecord>> records) {
        var passed = new TreeSet<TopicPartition>();
        boolean usedUp = false;
        for (Cursor cursor : readable()) {
            List<FetchedRecord> used = records.get(cursor.partition());
            if (used != null && cursor.pass(used)) {
                passed.add(cursor.partition());
                usedUp |= !cursor.isOccupied();
            }
        }
        if (usedUp) {
            alarm.ringAt(fetcher.request());
        }
        return passed;
    }

    /** Peeks and passes in one step, for a caller who is on the loop. If the decoder throws, nothing has moved. */
    public <T> List<T> take(BiFunction<TopicPartition, LogRecord, T> decoder) {
        Map<TopicPartition, List<FetchedRecord>> next = peek();
        var taken = new ArrayList<T>();
        next.forEach(
                (partition, records) -> records.forEach(each -> taken.add(decoder.apply(partition, each.record()))));
        pass(next);
        return taken;
    }

    public CompletableFuture<Long> position(TopicPartition partition) {
        BooleanSupplier settled = () -> !assignment.contains(partition)
                || assignment.cursor(partition).position().isPresent()
                || assignment.cursor(partition).hasFailure();
        alarm.ring();
        return questions.until(settled, settings.apiTimeoutMillis()).thenApply(over -> {
            Cursor cursor = assignment.cursor(partition);
            return cursor.position().map(Position::offset).orElseGet(() -> {
                cursor.throwFailure();
                throw cursor.lastFailure().prevented("find the position in " + partition, settings.apiTimeoutMillis());
            });
        });
    }

    public CompletableFuture<Map<TopicPartition, Long>> beginningOffsets(Collection<TopicPartition> partitions) {
        return lookups.ends(partitions, ListOffsets.EARLIEST);
    }

    public CompletableFuture<Map<TopicPartition, Long>> endOffsets(Collection<TopicPartition> partitions) {
        return lookups.ends(partitions, ListOffsets.LATEST);
    }

    /** Returns the position in every partition that has one. */
    public SortedMap<TopicPartition, Committed> positions() {
        return assignment.positions();
    }

    public CompletableFuture<Void> commit() {
        return group().commit(positions());
    }

    /** Leaves out the partitions for which the group has committed nothing. */
    public CompletableFuture<SortedMap<TopicPartition, Committed>> committed(Collection<TopicPartition> partitions) {
        Group own = group();
        return retries.run("find the committed offsets", () -> own.committed(partitions));
    }

    /** Takes leave of the group, if there is one. The future completes when that is done, or the time is up. */
    public CompletableFuture<Void> close(long timeoutMillis) {
        var over = new CompletableFuture<Void>();
        Timer timer = loop.schedule(timeoutMillis, () -> over.complete(null));
        loop.when(group == null ? completedFuture(null) : group.close(), closed -> {
            timer.cancel();
            over.complete(null);
        });
        return over;
    }

    private boolean isSubscribed() {
        return group != null && group.isSubscribed();
    }

    private void seek(Collection<TopicPartition> partitions, Move move) {
        assignment.seek(partitions.isEmpty() ? assignment.partitions() : partitions, move);
        alarm.ring();
    }

    private List<Cursor> readable() {
        return group == null || group.mayRead() ? assignment.active() : List.of();
    }

    private boolean hasNews() {
        return (group != null && group.hasFailure())
                || readable().stream().anyMatch(cursor -> !cursor.peek(1).isEmpty() || cursor.hasFailure());
    }

    private boolean hasFailure() {
        return (group != null && group.hasFailure()) || readable().stream().anyMatch(Cursor::hasFailure);
    }

    private void serveWaiters() {
        polls.check();
        questions.check();
        if (!polls.isEmpty() || !questions.isEmpty()) {
            alarm.ringAt(fetcher.request());
        }
    }
}
