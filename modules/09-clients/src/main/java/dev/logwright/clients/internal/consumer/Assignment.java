package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Holdings;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The cursors of the assigned partitions, in the order in which they take turns. */
final class Assignment implements Holdings {
    private final ConsumerSettings settings;
    private final Map<TopicPartition, Cursor> cursors = new LinkedHashMap<>();
    private final SortedSet<TopicPartition> paused = new TreeSet<>();

    Assignment(ConsumerSettings settings) {
        this.settings = settings;
    }

    @Override
    public SortedSet<TopicPartition> partitions() {
        return new TreeSet<>(cursors.keySet());
    }

    @Override
    public void assign(Collection<TopicPartition> partitions) {
        var wanted = new TreeSet<>(partitions);
        cursors.keySet().retainAll(wanted);
        paused.retainAll(wanted);
        wanted.forEach(each -> cursors.computeIfAbsent(each, key -> new Cursor(key, settings)));
    }

    @Override
    public SortedMap<TopicPartition, Committed> positions() {
        var positions = new TreeMap<TopicPartition, Committed>();
        cursors.forEach((partition, cursor) -> cursor.position()
                .ifPresent(at -> positions.put(partition, new Committed(at.offset(), at.leaderEpoch(), ""))));
        return positions;
    }

    List<Cursor> cursors() {
        return List.copyOf(cursors.values());
    }

    /** The cursors of the partitions that are not paused. */
    List<Cursor> active() {
        var active = new ArrayList<>(cursors.values());
        active.removeIf(cursor -> isPaused(cursor.partition()));
        return active;
    }

    boolean contains(TopicPartition partition) {
        return cursors.containsKey(partition);
    }

    Cursor cursor(TopicPartition partition) {
        Cursor cursor = cursors.get(partition);
        if (cursor == null) {
            throw new IllegalStateException(partition + " is not assigned to this consumer");
        }
        return cursor;
    }

    /** Gives each partition a new cursor, with nothing fetched. If one is not assigned, none is moved. */
    void seek(Collection<TopicPartition> partitions, Move move) {
        partitions.forEach(this::cursor);
        for (TopicPartition partition : partitions) {
            var fresh = new Cursor(partition, settings);
            fresh.move(move);
            cursors.put(partition, fresh);
        }
    }

    /** If one is not assigned, none is changed. */
    void setPaused(Collection<TopicPartition> partitions, boolean pause) {
        partitions.forEach(this::cursor);
        if (pause) {
            paused.addAll(partitions);
        } else {
            paused.removeAll(partitions);
        }
    }

    boolean isPaused(TopicPartition partition) {
        return paused.contains(partition);
    }

    SortedSet<TopicPartition> paused() {
        return new TreeSet<>(paused);
    }

    /**
     * Sends a partition that has had its turn to the back. A broker fills a response in the order asked, and lets only
     * the first batch break the size limits, so in a fixed order a busy partition would starve the others.
     */
    void served(Cursor cursor) {
        if (cursors.remove(cursor.partition(), cursor)) {
            cursors.put(cursor.partition(), cursor);
        }
    }
}
