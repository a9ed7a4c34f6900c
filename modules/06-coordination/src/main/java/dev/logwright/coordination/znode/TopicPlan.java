package dev.logwright.coordination.znode;

import java.util.List;
import java.util.UUID;

/**
 * A topic's identity, and where its replicas should be.
 *
 * @param assignment for each partition, the brokers in order of preference
 * @param growToReplicas a partition with fewer replicas gains one on each new broker. It is 0 except for internal topics
 */
public record TopicPlan(UUID topicId, List<List<Integer>> assignment, int growToReplicas) {
    public TopicPlan {
        assignment = assignment.stream().map(List::copyOf).toList();
    }
}
