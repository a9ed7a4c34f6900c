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
