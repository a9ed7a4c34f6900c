package dev.logwright.clients.internal.consumer;

import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;

/** The cursors of the assigned partitions, in the order in which they take turns. */
final class Assignment {
    private final ConsumerSettings settings;
    private final Map<TopicPartition, Cursor> cursors = new LinkedHashMap<>();

    Assignment(ConsumerSettings settings) {
        this.settings = settings;
    }

    /** A partition that was assigned already keeps its cursor. */
    void assign(Collection<TopicPartition> partitions) {
        var wanted = new TreeSet<>(partitions);
        cursors.keySet().retainAll(wanted);
        wanted.forEach(each -> cursors.computeIfAbsent(each, key -> new Cursor(key, settings, settings.resetTo())));
    }

    List<Cursor> cursors() {
        return List.copyOf(cursors.values());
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

    /** Gives an assigned partition a new cursor, with no position and nothing fetched. */
    Cursor restart(TopicPartition partition, OptionalLong resetTo) {
        var fresh = new Cursor(partition, settings, resetTo);
        cursors.replace(partition, cursor(partition), fresh);
        return fresh;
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
