package dev.logwright.broker.catalog;

import static dev.logwright.broker.settings.Spelling.quote;

import dev.logwright.broker.Refusal;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.TopicName;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** The next state of a single broker's topics, while changes are being made to it. This is where they are judged. */
final class Draft {
    private final Cluster base;
    private final CatalogRules rules;
    private final RandomGenerator random;
    private final List<Integer> onlyBroker;

    /** Two names that differ only in case would share a directory on Windows and macOS, so they count as one. */
    private final SortedMap<String, Topic> topics = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private List<Node> brokers;
    private long partitionCount;
    private boolean needsSaving;

    Draft(Cluster base, CatalogRules rules, RandomGenerator random) {
        this.base = base;
        this.rules = rules;
        this.random = random;
        this.onlyBroker = List.of(base.controller());
        this.brokers = base.brokers();
        base.topics().values().forEach(this::put);
    }

    /** Checks a change, and unless {@code validateOnly} makes it. A {@link Refusal} leaves the draft as it was. */
    void apply(Change change, boolean validateOnly) {
        Topic topic = subjectOf(change);
        if (validateOnly) {
            return;
        }
        needsSaving = true;
        if (change instanceof Change.Delete) {
            topics.remove(topic.name());
            partitionCount -= topic.partitions().size();
        } else {
            put(topic);
        }
    }

    void register(Node self) {
        brokers = List.of(self);
    }

    /** A partition's only replica has failed, so nobody leads it. This is not saved: a restart tries the log again. */
    void takeOffline(TopicPartition partition, UUID topicId) {
        Topic topic = topics.get(partition.topic());
        if (topic != null && topic.id().equals(topicId)) {
            var partitions = new ArrayList<>(topic.partitions());
            partitions.set(
                    partition.partition(), new Placement(Placement.NO_LEADER, 0, onlyBroker, onlyBroker, onlyBroker));
            put(topic.withPartitions(partitions));
        }
    }

    boolean needsSaving() {
        return needsSaving;
    }

    Cluster result() {
        var byExactName = new TreeMap<String, Topic>();
        topics.values().forEach(topic -> byExactName.put(topic.name(), topic));
        return new Cluster(base.id(), base.controller(), brokers, byExactName);
    }

    /** Returns the topic as the change would leave it, or the one that it would delete. */
    private Topic subjectOf(Change change) {
        if (change instanceof Change.Create create) {
            return created(create);
        }
        if (change instanceof Change.Grow grow) {
            return grown(grow);
        }
        return change instanceof Change.Configure configure ? configured(configure) : existing(change.topic());
    }

    private Topic created(Change.Create create) {
        String name = create.topic();
        requireFreeName(name);
        boolean assigned = !create.assignments().isEmpty();
        int count = assigned ? create.assignments().size() : create.partitions();
        if (count < 1) {
            throw new Refusal(ErrorCode.INVALID_PARTITIONS, "a topic needs at least one partition, not " + count);
        }
        if (!assigned && create.replicationFactor() != 1) {
            throw new Refusal(
                    ErrorCode.INVALID_REPLICATION_FACTOR,
                    "the replication factor cannot be " + create.replicationFactor()
                            + ": each replica needs a broker of its own, and there is 1");
        }
        Map<String, String> settings = SettingEdits.apply(create.settings(), Map.of(), rules.topicDefaults());
        var id = new UUID(random.nextLong(), random.nextLong());
        return new Topic(name, id, newPartitions(count, create.assignments()), settings);
    }

    private Topic grown(Change.Grow grow) {
        Topic topic = existing(grow.topic());
        var partitions = new ArrayList<>(topic.partitions());
        if (grow.partitions() <= partitions.size()) {
            throw new Refusal(
                    ErrorCode.INVALID_PARTITIONS,
                    topic.name() + " has " + partitions.size() + " partitions, and their number can only grow");
        }
        partitions.addAll(newPartitions(grow.partitions() - partitions.size(), grow.assignments()));
        return topic.withPartitions(partitions);
    }

    private Topic configured(Change.Configure configure) {
        Topic topic = existing(configure.topic());
        Map<String, String> before = configure.fromScratch() ? Map.of() : topic.settings();
        return topic.withSettings(SettingEdits.apply(configure.edits(), before, rules.topicDefaults()));
    }

    private List<Placement> newPartitions(int count, List<List<Integer>> assignments) {
        if (partitionCount + count > rules.maxPartitions()) {
            throw new Refusal(
                    ErrorCode.INVALID_PARTITIONS,
                    count + " more partitions, on top of " + partitionCount + ", would exceed "
                            + "logwright.max.partitions (" + rules.maxPartitions() + ")");
        }
        if (!assignments.isEmpty() && !assignments.equals(Collections.nCopies(count, onlyBroker))) {
            throw new Refusal(
                    ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                    "each of the " + count + " new partitions must be assigned to " + onlyBroker + ", the only broker");
        }
        return Collections.nCopies(count, Placement.on(onlyBroker));
    }

    private void requireFreeName(String name) {
        TopicName.problem(name).ifPresent(problem -> {
            throw new Refusal(ErrorCode.INVALID_TOPIC_EXCEPTION, problem);
        });
        if (Topic.isInternal(name.toLowerCase(Locale.ROOT))) {
            throw new Refusal(ErrorCode.INVALID_TOPIC_EXCEPTION, name + " is reserved for the broker's own use");
        }
        Topic taken = topics.get(name);
        if (taken != null) {
            throw taken.name().equals(name)
                    ? new Refusal(ErrorCode.TOPIC_ALREADY_EXISTS, "the topic " + name + " already exists")
                    : new Refusal(
                            ErrorCode.INVALID_TOPIC_EXCEPTION, name + " differs only in case from " + taken.name());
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
