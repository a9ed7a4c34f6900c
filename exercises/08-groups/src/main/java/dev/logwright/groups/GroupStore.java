package dev.logwright.groups;

import dev.logwright.pubsub.TopicPartition;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What one partition of {@code __consumer_offsets} says: for each key, the last record. Applying records is the only
 * way to change it, so a coordinator that has run for a year and one that has just read the log hold the same thing.
 */
final class GroupStore {
    // Add your own private fields and helper methods here.

    /**
     * Takes the log's next record, which replaces any earlier one with the same key. A tombstone removes its own key and
     * no other, and its key may be absent.
     */
    void apply(GroupRecord record) {
        throw new UnsupportedOperationException("not written yet: GroupStore.apply");
    }

    Optional<Generation> generation(String groupId) {
        throw new UnsupportedOperationException("not written yet: GroupStore.generation");
    }

    /** Returns a group's offsets, perhaps none. The caller neither changes the map nor keeps it. */
    SortedMap<TopicPartition, CommittedOffset> offsets(String groupId) {
        throw new UnsupportedOperationException("not written yet: GroupStore.offsets");
    }

    /** Returns the groups that have a generation, an offset or both, in a set that the caller may change. */
    SortedSet<String> groupIds() {
        throw new UnsupportedOperationException("not written yet: GroupStore.groupIds");
    }

    /**
     * Returns the sum of {@link GroupRecord#sizeInBytes} over the records that still count: neither tombstones, nor
     * replaced or removed since. It is asked often, so it does not visit them.
     */
    long sizeInBytes() {
        throw new UnsupportedOperationException("not written yet: GroupStore.sizeInBytes");
    }

    // Add your own private fields and helper methods here.
}
