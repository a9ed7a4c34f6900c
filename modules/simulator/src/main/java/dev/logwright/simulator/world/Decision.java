package dev.logwright.simulator.world;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.UUID;

/**
 * What ZooKeeper says about one partition. Brokers hear of it later, or never.
 *
 * @param electable the replicas that a clean election could choose
 * @param moving whether a reassignment is under way
 */
public record Decision(
        TopicPartition partition,
        UUID topicId,
        int leader,
        int leaderEpoch,
        List<Integer> replicas,
        List<Integer> inSync,
        List<Integer> electable,
        boolean moving) {}
