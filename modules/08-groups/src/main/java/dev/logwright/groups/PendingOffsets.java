package dev.logwright.groups;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Offsets that were written in transactions which have not ended. Of two that count for one key, the one that is later in
 * the log wins, whichever was committed first. That is the one that compaction would keep.
 */
final class PendingOffsets {
    private record Key(String groupId, TopicPartition partition) {}

    private record Pending(long producerId, GroupRecord.OfOffset record) {}

    /** In the order of the log, and with at most one for each producer. */
    private final Map<Key, List<Pending>> byKey = new LinkedHashMap<>();

    void add(long producerId, GroupRecord record) {
        if (record instanceof GroupRecord.OfOffset offset) {
            List<Pending> queue = byKey.computeIfAbsent(keyOf(offset), none -> new ArrayList<>());
            queue.removeIf(earlier -> earlier.producerId() == producerId);
            queue.add(new Pending(producerId, offset));
        }
    }

    /** Takes note of a record outside any transaction. It is later in the log, so those pending for its key have lost. */
    void overtakenBy(GroupRecord record) {
        if (record instanceof GroupRecord.OfOffset offset) {
            byKey.remove(keyOf(offset));
        }
    }

    /** Ends a producer's transaction, and returns the records that count from now on. */
    List<GroupRecord> end(long producerId, boolean committed) {
        var counting = new ArrayList<GroupRecord>();
        for (List<Pending> queue : byKey.values()) {
            int place = queue.stream().map(Pending::producerId).toList().indexOf(producerId);
            if (place >= 0 && committed) {
                counting.add(queue.get(place).record());
                // The earlier ones go too: even if they are committed, this one has replaced them.
                queue.subList(0, place + 1).clear();
            } else if (place >= 0) {
                queue.remove(place);
            }
        }
        byKey.values().removeIf(List::isEmpty);
        return counting;
    }

    Stream<TopicPartition> partitionsOf(String groupId) {
        return byKey.keySet().stream()
                .filter(key -> key.groupId().equals(groupId))
                .map(Key::partition);
    }

    Stream<GroupRecord> records() {
        return byKey.values().stream().flatMap(List::stream).map(Pending::record);
    }

    long sizeInBytes() {
        return records().mapToLong(GroupRecord::sizeInBytes).sum();
    }

    private static Key keyOf(GroupRecord.OfOffset record) {
        return new Key(record.groupId(), record.partition());
    }
}
