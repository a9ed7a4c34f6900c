package dev.logwright.clients.mirror;

import dev.logwright.clients.Admin;
import dev.logwright.clients.ClientException;
import dev.logwright.clients.ClusterDescription;
import dev.logwright.clients.ConfigEntry;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.TopicDescription;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The two clusters' topics: finds those to copy, and gives each a place in the target. */
final class Clusters {
    private static final String TIMESTAMP_TYPE = "message.timestamp.type";

    /** These decide which records a topic takes and keeps. The rest suit one cluster's machines, and are its own. */
    private static final List<String> COPIED_SETTINGS = List.of(
            "cleanup.policy",
            "delete.retention.ms",
            "max.message.bytes",
            "min.compaction.lag.ms",
            "retention.bytes",
            "retention.ms");

    private final Admin source;
    private final Admin target;
    private final MirrorSettings settings;
    private final Consumer<String> report;
    private final String sourceId;
    private final String targetId;

    Clusters(Admin source, Admin target, MirrorSettings settings, Consumer<String> report) {
        this.source = source;
        this.target = target;
        this.settings = settings;
        this.report = report;
        // Addresses prove nothing: one cluster has many, and each may have several names.
        sourceId = id(source.describeCluster(), "source");
        targetId = id(target.describeCluster(), "target");
        if (sourceId.equals(targetId)) {
            throw new MirrorException("The source and the target are the same cluster, " + sourceId
                    + ", so every copy would be copied again without end.");
        }
    }

    String sourceId() {
        return sourceId;
    }

    String targetId() {
        return targetId;
    }

    List<TopicDescription> topicsToCopy() {
        var topics = new ArrayList<TopicDescription>();
        for (String name :
                source.listTopics().stream().filter(settings::includes).toList()) {
            try {
                topics.add(source.describeTopic(name));
            } catch (ClientException e) {
                // It may have been deleted since it was listed.
                if (!e.error().equals(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION.name())) {
                    throw e;
                }
            }
        }
        return topics;
    }

    int targetMaxBatchBytes(String topic) {
        return Integer.parseInt(configs(target, topic).getOrDefault("max.message.bytes", "0"));
    }

    boolean targetHas(String topic) {
        return target.listTopics().contains(topic);
    }

    Map<TopicPartition, Long> targetEnds(List<TopicPartition> partitions) {
        return target.endOffsets(partitions);
    }

    /** Makes or grows the target's topic, so that each of the source's partitions has its twin. */
    void prepare(TopicDescription topic) {
        String name = topic.name();
        int partitions = topic.partitions().size();
        if (!targetHas(name)) {
            target.createTopic(new NewTopic(name, partitions, replicas(topic)).withConfigs(copiedSettings(name)));
            report.accept("Made " + name + " in the target.");
            return;
        }
        if ("LogAppendTime".equals(configs(target, name).get(TIMESTAMP_TYPE))) {
            throw new MirrorException("The target's " + name + " would replace each record's timestamp. Set its "
                    + TIMESTAMP_TYPE + " to CreateTime.");
        }
        if (target.describeTopic(name).partitions().size() < partitions) {
            target.createPartitions(name, partitions);
            report.accept("Grew " + name + " in the target to " + partitions + " partitions.");
        }
    }

    private Map<String, String> copiedSettings(String topic) {
        var configs = configs(source, topic);
        configs.keySet().retainAll(COPIED_SETTINGS);
        configs.put(TIMESTAMP_TYPE, "CreateTime");
        return configs;
    }

    private int replicas(TopicDescription topic) {
        return settings.replicationFactor() > 0
                ? settings.replicationFactor()
                : Math.min(
                        topic.partitions().get(0).replicas().size(),
                        target.describeCluster().nodes().size());
    }

    private static Map<String, String> configs(Admin cluster, String topic) {
        var configs = new TreeMap<String, String>();
        for (ConfigEntry entry : cluster.describeTopicConfigs(topic)) {
            String value = entry.value();
            if (value != null) {
                configs.put(entry.name(), value);
            }
        }
        return configs;
    }

    private static String id(ClusterDescription cluster, String role) {
        return cluster.clusterId()
                .orElseThrow(() -> new MirrorException("The " + role + " has no cluster id by which to recognise it."));
    }
}
