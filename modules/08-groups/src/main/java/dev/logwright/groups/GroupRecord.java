package dev.logwright.groups;

import dev.logwright.pubsub.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A record of {@code __consumer_offsets}. Its key is all but its value, and a null value is a tombstone. */
sealed interface GroupRecord {
    String groupId();

    /** Returns roughly how much memory it takes. */
    long sizeInBytes();

    /** A group's offset in one partition. */
    record OfOffset(
            String groupId,
            TopicPartition partition,
            @Nullable CommittedOffset value) implements GroupRecord {
        @Override
        public long sizeInBytes() {
            return Sizes.of(groupId, partition.topic()) + (value == null ? 0 : Sizes.of(value.metadata()));
        }
    }

    /** A group's members and their assignments. */
    record OfGeneration(String groupId, @Nullable Generation value) implements GroupRecord {
        @Override
        public long sizeInBytes() {
            if (value == null) {
                return Sizes.of(groupId);
            }
            return Sizes.of(groupId, value.protocolType())
                    + value.members().stream().mapToLong(Member::sizeInBytes).sum();
        }
    }
}
