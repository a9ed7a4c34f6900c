package dev.logwright.clients.internal.group;

import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;
import java.util.SortedMap;
import java.util.SortedSet;

/** The partitions that a consumer is reading, as its group sees them. */
public interface Holdings {
    /** Returns a copy. */
    SortedSet<TopicPartition> partitions();

    /** Reads these partitions from now on, and no others. One that is held already keeps its position. */
    void assign(Collection<TopicPartition> partitions);

    /** Returns how far the application has been given records, in each partition that has a position. */
    SortedMap<TopicPartition, Committed> positions();
}
