package dev.logwright.broker.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a client wants done to a topic. Nothing in it has been checked yet. */
public sealed interface Change {
    String topic();

    /**
     * Makes a topic.
     *
     * @param assignments each partition's replicas, or empty to have them chosen from the two numbers
     */
    record Create(
            String topic, int partitions, int replicationFactor, List<List<Integer>> assignments, List<Edit> settings)
            implements Change {}

    /**
     * Makes a topic in which brokers keep their own state. No client can ask for this.
     *
     * @param replicationFactor how many replicas are wanted. A smaller cluster gives as many as it has brokers
     */
    record CreateInternal(String topic, int partitions, int replicationFactor, List<Edit> settings) implements Change {}

    record Delete(String topic) implements Change {}

    /**
     * Adds partitions.
     *
     * @param partitions how many there shall be in all
     * @param assignments each new partition's replicas, or empty to have them chosen
     */
    record Grow(String topic, int partitions, List<List<Integer>> assignments) implements Change {}

    /**
     * Changes settings.
     *
     * @param fromScratch whether the settings that no edit names go back to their defaults
     */
    record Configure(String topic, boolean fromScratch, List<Edit> edits) implements Change {}

    /**
     * Starts to move a partition to other brokers.
     *
     * @param replicas where it shall end up, or null to call off a move that is under way
     */
    record Reassign(String topic, int partition, @Nullable List<Integer> replicas) implements Change {}

    /**
     * Gives a partition another leader.
     *
     * @param unclean take any running replica, if there is no leader; otherwise take the first replica, if it is in sync
     */
    record Elect(String topic, int partition, boolean unclean) implements Change {}

    /** A change to one setting. */
    record Edit(String name, Operation operation, @Nullable String value) {}

    /** The last two are for settings that are lists. */
    enum Operation {
        SET,
        DELETE,
        APPEND,
        SUBTRACT
    }
}
