package dev.logwright.coordination.controller;

import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.TopicOverrides;
import dev.logwright.coordination.znode.TopicPlan;
import dev.logwright.coordination.zookeeper.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The controller's memory of one topic, and of which of its znodes are out of date. */
final class TopicRecord {
    /** The version of a plan that has no znode yet. */
    static final int UNSAVED = -1;

    private final String name;
    private final UUID id;
    private final int growToReplicas;
    private final List<PartitionRecord> partitions = new ArrayList<>();
    private Map<String, String> settings;
    private long assignedBytes;
    private int planVersion;
    private boolean planChanged;
    private boolean settingsChanged;

    TopicRecord(String name, TopicPlan plan, Map<String, String> settings, int planVersion) {
        this.name = name;
        this.id = plan.topicId();
        this.growToReplicas = plan.growToReplicas();
        this.settings = settings;
        this.planVersion = planVersion;
        plan.assignment().forEach(this::addPartition);
        planChanged = false;
    }

    String name() {
        return name;
    }

    UUID id() {
        return id;
    }

    int growToReplicas() {
        return growToReplicas;
    }

    /** Whether ZooKeeper has heard of it. */
    boolean isSaved() {
        return planVersion != UNSAVED;
    }

    /** The version of the plan's znode, or less if a write was repeated. */
    int planVersion() {
        return planVersion;
    }

    List<PartitionRecord> partitions() {
        return Collections.unmodifiableList(partitions);
    }

    void addPartition(List<Integer> target) {
        partitions.add(new PartitionRecord(this, partitions.size(), target));
        notePlanChange(List.of(), List.of(target));
    }

    /** The size of its assignment. A running total, because one request may move every partition. */
    long assignedBytes() {
        return assignedBytes;
    }

    void notePlanChange(List<List<Integer>> removed, List<List<Integer>> added) {
        assignedBytes += TopicZnodes.assignedBytes(added) - TopicZnodes.assignedBytes(removed);
        planChanged = true;
    }

    Map<String, String> settings() {
        return settings;
    }

    void setSettings(Map<String, String> next) {
        settingsChanged |= !next.equals(settings);
        settings = next;
    }

    /**
     * Returns the steps that save the plan and the settings, and takes it that they will succeed. They must come before
     * the partitions' own: any controller can work those out from these.
     */
    List<Op> save() {
        var steps = new ArrayList<Op>();
        if (!isSaved()) {
            steps.addAll(TopicZnodes.create(name, plan(), settings));
            planVersion = 0;
        } else {
            if (planChanged) {
                steps.add(new Op.Update(Layout.topic(name), Json.write(plan()), Op.ANY_VERSION));
                planVersion++;
            }
            if (settingsChanged) {
                steps.add(new Op.Update(Layout.config(name), Json.write(new TopicOverrides(settings)), Op.ANY_VERSION));
            }
        }
        planChanged = false;
        settingsChanged = false;
        return steps;
    }

    /** The topic as brokers see it. */
    Topic snapshot(Roster roster) {
        return new Topic(
                name,
                id,
                partitions.stream()
                        .map(partition -> partition.placement(roster))
                        .toList(),
                settings);
    }

    private TopicPlan plan() {
        return new TopicPlan(
                id, partitions.stream().map(PartitionRecord::target).toList(), growToReplicas);
    }
}
