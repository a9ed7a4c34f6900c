package dev.logwright.groups;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.pubsub.TopicPartition;
import java.util.Optional;
import java.util.UUID;

/**
 * Where a group is to resume in one partition.
 *
 * @param offset of the next record to read
 * @param leaderEpoch of the last record read, or -1 if the client did not say
 * @param metadata any text that the client chose to keep with it
 * @param committedAt by the coordinator's wall clock
 * @param topicId keeps a topic that is deleted and made again from inheriting the offset
 */
record CommittedOffset(long offset, int leaderEpoch, String metadata, long committedAt, UUID topicId) {
    /** Whether the topic that it was committed for is still there. */
    boolean appliesTo(TopicPartition partition, Cluster cluster) {
        return cluster.topicIdOf(partition).equals(Optional.of(topicId));
    }
}
