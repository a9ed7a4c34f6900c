package dev.logwright.broker.catalog;

import static dev.logwright.broker.settings.Spelling.quote;

import dev.logwright.broker.Refusal;
import dev.logwright.storage.TopicName;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The topics, while changes are being made to them. This is where every change is judged, by a single broker and by a
 * cluster's controller alike. A move or an election is only judged here: carrying it out takes a controller.
 */
public final class Draft {
    private final CatalogRules rules;
    private final Brokers brokers;

    /** Two names that differ only in case would share a directory on Windows and macOS, so they count as one. */
    private final SortedMap<String, Topic> topics = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private long partitionCount;

    public Draft(Collection<Topic> base, CatalogRules rules, Brokers brokers) {
        this.rules = rules;
        this.brokers = brokers;
        base.forEach(this::put);
    }

    /**
     * Returns the topic as a change would leave it, or the one that it would delete, or throws a {@link Refusal}. The
     * draft stays as it was.
     *
     * @param newId for the topic, if the change makes one
     */
    public Topic judge(Change change, UUID newId) {
        if (change instanceof Change.Create create) {
            return created(create, newId);
        }
        if (change instanceof Change.CreateInternal create) {
            return createdInternal(create, newId);
        }
        Topic topic = existing(change.topic());
        if (change instanceof Change.Configure configure) {
            Map<String, String> before = configure.fromScratch() ? Map.of() : topic.settings();
            return topic.withSettings(SettingEdits.apply(configure.edits(), before, rules.topicDefaults()));
        }
        if (change instanceof Change.Grow grow) {
            requireNotInternal(topic);
            return grown(topic, grow);
        }
        if (change instanceof Change.Reassign reassign) {
            ReplicaChecks.reassignment(reassign, topic, brokers);
        } else if (change instanceof Change.Elect elect) {
            ReplicaChecks.election(elect, topic);
        } else if (change instanceof Change.Delete) {
            requireNotInternal(topic);
        }
        return topic;
    }

    /** Makes a change, given what {@link #judge} returned for it. */
    public void make(Change change, Topic judged) {
        if (change instanceof Change.Delete) {
            topics.remove(judged.name());
            partitionCount -= judged.partitions().size();
        } else {
            put(judged);
        }
    }

    Collection<Topic> topics() {
        return topics.values();
    }

    private Topic created(Change.Create create, UUID id) {
        String name = create.topic();
        if (Topic.isInternal(name.toLowerCase(Locale.ROOT))) {
            throw new Refusal(ErrorCode.INVALID_TOPIC_EXCEPTION, name + " is reserved for the broker's own use");
        }
        requireFreeName(name);
        List<List<Integer>> assignments = create.assignments();
        int count = assignments.isEmpty() ? create.partitions() : assignments.size();
        if (count < 1) {
            throw new Refusal(ErrorCode.INVALID_PARTITIONS, "a topic needs at least one partition, not " + count);
        }
        int replicationFactor = assignments.isEmpty()
                ? create.replicationFactor()
                : assignments.get(0).size();
        List<Placement> partitions = newPartitions(List.of(), count, replicationFactor, assignments);
        return new Topic(name, id, partitions, firstSettings(create.settings()));
    }

    /** The limit on partitions is for clients. Their topics must not be able to crowd out the brokers' own. */
    private Topic createdInternal(Change.CreateInternal create, UUID id) {
        requireFreeName(create.topic());
        int replicationFactor =
                Math.min(create.replicationFactor(), brokers.known().size());
        List<Placement> partitions = placementsOn(brokers.place(List.of(), create.partitions(), replicationFactor));
        return new Topic(create.topic(), id, partitions, firstSettings(create.settings()));
    }

    private Topic grown(Topic topic, Change.Grow grow) {
        var partitions = new ArrayList<>(topic.partitions());
        if (grow.partitions() <= partitions.size()) {
            throw new Refusal(
                    ErrorCode.INVALID_PARTITIONS,
                    topic.name() + " has " + partitions.size() + " partitions, and their number can only grow");
        }
        Placement first = partitions.get(0);
        int replicationFactor =
                first.replicas().size() - first.move().removing().size();
        int count = grow.partitions() - partitions.size();
        partitions.addAll(newPartitions(topic.partitions(), count, replicationFactor, grow.assignments()));
        return topic.withPartitions(partitions);
    }

    private List<Placement> newPartitions(
            List<Placement> existing, int count, int replicationFactor, List<List<Integer>> assignments) {
        if (partitionCount + count > rules.maxPartitions()) {
            throw new Refusal(
                    ErrorCode.INVALID_PARTITIONS,
                    count + " more partitions, on top of " + partitionCount + ", would exceed "
                            + "logwright.max.partitions (" + rules.maxPartitions() + ")");
        }
        if (assignments.isEmpty()) {
            ReplicaChecks.replicationFactor(replicationFactor, brokers);
            return placementsOn(brokers.place(existing, count, replicationFactor));
        }
        ReplicaChecks.assignments(assignments, count, replicationFactor, brokers);
        return placementsOn(assignments);
    }

    private static List<Placement> placementsOn(List<List<Integer>> assignments) {
        return assignments.stream().map(Placement::on).toList();
    }

    private Map<String, String> firstSettings(List<Change.Edit> edits) {
        return SettingEdits.apply(edits, Map.of(), rules.topicDefaults());
    }

    private void requireFreeName(String name) {
        TopicName.problem(name).ifPresent(problem -> {
            throw new Refusal(ErrorCode.INVALID_TOPIC_EXCEPTION, problem);
        });
        Topic taken = topics.get(name);
        if (taken != null) {
            throw taken.name().equals(name)
                    ? new Refusal(ErrorCode.TOPIC_ALREADY_EXISTS, "the topic " + name + " already exists")
                    : new Refusal(
                            ErrorCode.INVALID_TOPIC_EXCEPTION, name + " differs only in case from " + taken.name());
        }
    }

    private static void requireNotInternal(Topic topic) {
        if (Topic.isInternal(topic.name())) {
            throw new Refusal(
                    ErrorCode.INVALID_TOPIC_EXCEPTION,
                    topic.name() + " holds the brokers' own state, so it cannot be deleted or given more partitions");
        }
    }

    private Topic existing(String name) {
        Topic topic = topics.get(name);
        if (topic == null || !topic.name().equals(name)) {
            throw new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "there is no topic " + quote(name));
        }
        return topic;
    }

    private void put(Topic topic) {
        Topic replaced = topics.put(topic.name(), topic);
        partitionCount += topic.partitions().size()
                - (replaced == null ? 0 : replaced.partitions().size());
    }
}
