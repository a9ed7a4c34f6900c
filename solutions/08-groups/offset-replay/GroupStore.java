package dev.logwright.groups;

import dev.logwright.pubsub.TopicPartition;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What one partition of {@code __consumer_offsets} says: for each key, the last record. Applying records is the only
 * way to change it, so a coordinator that has run for a year and one that has just read the log hold the same thing.
 */
final class GroupStore {
    private final Map<String, Generation> generations = new TreeMap<>();
    private final Map<String, SortedMap<TopicPartition, CommittedOffset>> offsets = new TreeMap<>();
    private long sizeInBytes;

    /**
     * Takes the log's next record, which replaces any earlier one with the same key. A tombstone removes its own key and
     * no other, and its key may be absent.
     */
    void apply(GroupRecord record) {
        if (record instanceof GroupRecord.OfOffset offset) {
            applyOffset(offset);
        } else if (record instanceof GroupRecord.OfGeneration generation) {
            applyGeneration(generation);
        }
    }

    Optional<Generation> generation(String groupId) {
        return Optional.ofNullable(generations.get(groupId));
    }

    /** Returns a group's offsets, perhaps none. The caller neither changes the map nor keeps it. */
    SortedMap<TopicPartition, CommittedOffset> offsets(String groupId) {
        return offsets.getOrDefault(groupId, Collections.emptySortedMap());
    }

    /** Returns the groups that have a generation, an offset or both, in a set that the caller may change. */
    SortedSet<String> groupIds() {
        var ids = new TreeSet<>(generations.keySet());
        ids.addAll(offsets.keySet());
        return ids;
    }

    /**
     * Returns the sum of {@link GroupRecord#sizeInBytes} over the records that still count: neither tombstones, nor
     * replaced or removed since. It is asked often, so it does not visit them.
     */
    long sizeInBytes() {
        return sizeInBytes;
    }

    private void applyOffset(GroupRecord.OfOffset record) {
        var ofGroup = offsets.computeIfAbsent(record.groupId(), absent -> new TreeMap<>());
        CommittedOffset old = ofGroup.remove(record.partition());
        if (old != null) {
            sizeInBytes -= new GroupRecord.OfOffset(record.groupId(), record.partition(), old).sizeInBytes();
        }
        if (record.value() != null) {
            ofGroup.put(record.partition(), record.value());
            sizeInBytes += record.sizeInBytes();
        } else if (ofGroup.isEmpty()) {
            offsets.remove(record.groupId());
        }
    }

    private void applyGeneration(GroupRecord.OfGeneration record) {
        Generation old = generations.remove(record.groupId());
        if (old != null) {
            sizeInBytes -= new GroupRecord.OfGeneration(record.groupId(), old).sizeInBytes();
        }
        if (record.value() != null) {
            generations.put(record.groupId(), record.value());
            sizeInBytes += record.sizeInBytes();
        }
    }
}
