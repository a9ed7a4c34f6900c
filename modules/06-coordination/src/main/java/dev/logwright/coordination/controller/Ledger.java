package dev.logwright.coordination.controller;

import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Everything that a controller knows, with the decisions of the round in progress. */
final class Ledger {
    private final Roster roster = new Roster();
    private final SortedMap<String, TopicRecord> topics = new TreeMap<>();
    private final Graveyard graveyard = new Graveyard();
    private final Chronicle chronicle = new Chronicle();

    /** What this round has had to do with. Nothing else is reviewed, saved or published. */
    private final Set<PartitionRecord> touched = new LinkedHashSet<>();

    private final Set<TopicRecord> touchedTopics = new LinkedHashSet<>();
    private long listedBytes;

    Roster roster() {
        return roster;
    }

    Graveyard graveyard() {
        return graveyard;
    }

    Chronicle chronicle() {
        return chronicle;
    }

    Collection<TopicRecord> topics() {
        return Collections.unmodifiableCollection(topics.values());
    }

    Optional<TopicRecord> topic(String name) {
        return Optional.ofNullable(topics.get(name));
    }

    /** Finds the partition that a broker speaks of, unless it means another topic of that name. */
    Optional<PartitionRecord> partition(TopicPartition id, UUID topicId) {
        return topic(id.topic())
                .filter(topic -> topic.id().equals(topicId)
                        && id.partition() >= 0
                        && id.partition() < topic.partitions().size())
                .map(topic -> topic.partitions().get(id.partition()));
    }

    /** The size of ZooKeeper's list of topics. */
    long listedBytes() {
        return listedBytes;
    }

    void setRegistered(List<Roster.Registered> registered) {
        List<Node> before = roster.live();
        if (roster.setRegistered(registered)) {
            before.stream()
                    .filter(broker -> !roster.isLive(broker.id()))
                    .forEach(broker -> chronicle.note("Broker " + broker.id() + " is gone: its session has ended"));
            touchAll();
        }
    }

    void add(TopicRecord topic) {
        topics.put(topic.name(), topic);
        listedBytes += TopicZnodes.listedBytes(topic.name());
        touch(topic);
    }

    void delete(TopicRecord topic) {
        topics.remove(topic.name());
        listedBytes -= TopicZnodes.listedBytes(topic.name());
        touchedTopics.remove(topic);
        topic.partitions().forEach(touched::remove);
        if (topic.isSaved()) {
            graveyard.bury(topic);
        }
    }

    void touch(PartitionRecord partition) {
        touched.add(partition);
        touchedTopics.add(partition.topic());
    }

    void touch(TopicRecord topic) {
        topic.partitions().forEach(this::touch);
    }

    void touchAll() {
        topics.values().forEach(this::touch);
    }

    Collection<PartitionRecord> touched() {
        return Collections.unmodifiableCollection(touched);
    }

    /** Returns the groups of steps that save all decisions about topics that exist, in an order that is safe to cut short. */
    List<List<Op>> save() {
        return Stream.concat(
                        touchedTopics.stream().map(TopicRecord::save),
                        touched.stream().map(partition -> partition.save(chronicle)))
                .filter(steps -> !steps.isEmpty())
                .toList();
    }

    /** Returns the topics that may have changed, and starts afresh. */
    List<Topic> endRound() {
        List<Topic> snapshots =
                touchedTopics.stream().map(topic -> topic.snapshot(roster)).toList();
        chronicle.flush();
        touched.clear();
        touchedTopics.clear();
        return snapshots;
    }
}
