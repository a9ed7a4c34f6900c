package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.wire.message.CreateTopics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A topic to make. It never changes. */
public final class NewTopic {
    private final CreateTopics.TopicRequest request;

    /** Either number may be -1, for the broker's default. */
    public NewTopic(String name, int partitions, int replicationFactor) {
        if (replicationFactor != (short) replicationFactor) {
            throw new IllegalArgumentException("a partition cannot have " + replicationFactor + " replicas");
        }
        request = new CreateTopics.TopicRequest(
                requireNonNull(name, "name"), partitions, (short) replicationFactor, List.of(), List.of());
    }

    /** Names the brokers of each partition in turn, its preferred leader first. */
    public NewTopic(String name, List<List<Integer>> replicas) {
        if (replicas.isEmpty()) {
            throw new IllegalArgumentException("a topic needs at least one partition");
        }
        var assignments = new ArrayList<CreateTopics.Assignment>();
        replicas.forEach(
                brokers -> assignments.add(new CreateTopics.Assignment(assignments.size(), List.copyOf(brokers))));
        request = new CreateTopics.TopicRequest(requireNonNull(name, "name"), -1, (short) -1, assignments, List.of());
    }

    private NewTopic(CreateTopics.TopicRequest request) {
        this.request = request;
    }

    /** Returns a copy that has these settings, such as {@code retention.ms}, in place of any that this one has. */
    public NewTopic withConfigs(Map<String, String> configs) {
        var entries = new ArrayList<CreateTopics.Config>();
        new TreeMap<>(configs).forEach((name, value) -> entries.add(new CreateTopics.Config(name, value)));
        return new NewTopic(new CreateTopics.TopicRequest(
                request.name(), request.numPartitions(), request.replicationFactor(), request.assignments(), entries));
    }

    public String name() {
        return request.name();
    }

    CreateTopics.TopicRequest request() {
        return request;
    }
}
