package dev.logwright.broker.catalog;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * One topic.
 *
 * @param id tells this topic from an earlier one of the same name, whose records it must not inherit
 * @param partitions in order of their numbers, from 0
 * @param settings only those set on the topic itself
 */
public record Topic(String name, UUID id, List<Placement> partitions, Map<String, String> settings) {
    private static final List<String> INTERNAL = List.of("__consumer_offsets", "__transaction_state");

    public Topic {
        partitions = List.copyOf(partitions);
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    /** Whether this is the name of a topic in which brokers keep their own state. */
    public static boolean isInternal(String name) {
        return INTERNAL.contains(name);
    }

    Topic withPartitions(List<Placement> changed) {
        return new Topic(name, id, changed, settings);
    }

    Topic withSettings(Map<String, String> changed) {
        return new Topic(name, id, partitions, changed);
    }
}
