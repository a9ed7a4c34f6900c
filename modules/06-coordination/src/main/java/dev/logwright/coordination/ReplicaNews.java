package dev.logwright.coordination;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.UUID;

/**
 * What a broker's replicas have to tell the controller. It is sent again and again for as long as there is any, and
 * gets no answer but the next state of the cluster, so a message that is lost, late or repeated does no harm.
 */
public interface ReplicaNews {
    /** Returns the changes that this broker, as a leader, wants made to in-sync sets. */
    List<Proposal> proposals();

    /** Describes this broker's log of each partition that has no leader, or whose leader epoch is behind the log's. */
    List<LogSummary> leaderlessLogs();

    /**
     * A leader's wish for a new in-sync set. The controller passes over one that is not based on the partition's present
     * version. For any other it raises that version, whether it agrees or not. So once the leader sees a higher version,
     * no copy of the proposal can take effect any more.
     *
     * @param inSync the whole set, with the leader
     * @param joiners those of it that are not in the set now
     */
    record Proposal(
            TopicPartition partition, UUID topicId, int basedOnVersion, List<Integer> inSync, List<Joiner> joiners) {}

    /** A follower that has caught up, and the broker epoch in which it did. */
    record Joiner(int brokerId, long brokerEpoch) {}

    /**
     * How far a log reaches.
     *
     * @param leaderEpoch the partition's when this was measured, after the replica had stopped following
     * @param lastEpoch the leader epoch of the last batch, or -1 if there is none
     */
    record LogSummary(
            TopicPartition partition, UUID topicId, int leaderEpoch, int lastEpoch, long startOffset, long endOffset) {}
}
