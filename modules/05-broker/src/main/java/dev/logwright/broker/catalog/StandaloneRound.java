package dev.logwright.broker.catalog;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** The changes that a single broker makes together, to get from one state to the next. It is its own controller. */
final class StandaloneRound {
    private final Cluster base;
    private final RandomGenerator random;
    private final Draft draft;
    private final Map<TopicPartition, UUID> failed = new LinkedHashMap<>();
    private List<Node> brokers;
    private boolean needsSaving;

    StandaloneRound(Cluster base, CatalogRules rules, RandomGenerator random) {
        this.base = base;
        this.random = random;
        this.draft = new Draft(base.topics().values(), rules, new OnlyBroker(base.controller()));
        this.brokers = base.brokers();
    }

    void apply(Change change, boolean validateOnly) {
        Topic topic = draft.judge(change, new UUID(random.nextLong(), random.nextLong()));
        if (!validateOnly) {
            draft.make(change, topic);
            needsSaving = true;
        }
    }

    void register(Node self) {
        brokers = List.of(self);
    }

    /** A partition's only replica has failed, so nobody leads it. This is not saved: a restart tries the log again. */
    void takeOffline(TopicPartition partition, UUID topicId) {
        failed.put(partition, topicId);
    }

    boolean needsSaving() {
        return needsSaving;
    }

    Cluster result() {
        var topics = new TreeMap<String, Topic>();
        draft.topics().forEach(topic -> topics.put(topic.name(), topic));
        failed.forEach((partition, topicId) -> topics.computeIfPresent(
                partition.topic(),
                (name, topic) -> topic.id().equals(topicId) ? leaderless(topic, partition.partition()) : topic));
        return new Cluster(base.id(), base.controller(), brokers, topics);
    }

    private Topic leaderless(Topic topic, int index) {
        List<Integer> self = List.of(base.controller());
        var partitions = new ArrayList<>(topic.partitions());
        partitions.set(index, new Placement(Placement.NO_LEADER, 0, self, self, self));
        return topic.withPartitions(partitions);
    }
}
