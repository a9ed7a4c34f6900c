package dev.logwright.clients.mirror;

import dev.logwright.clients.TopicDescription;
import dev.logwright.pubsub.TopicPartition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Keeps the partitions that are being read in step with the source's topics, and finds where each is to start. */
final class Discovery {
    private final Clusters clusters;

    /** Those of mirrors that run the other way. They are only read, to notice a round trip. */
    private final Checkpoints intoSource;

    private final Checkpoints intoTarget;
    private final Reading reading;
    private final Consumer<String> report;

    Discovery(
            Clusters clusters,
            Checkpoints intoSource,
            Checkpoints intoTarget,
            Reading reading,
            Consumer<String> report) {
        this.clusters = clusters;
        this.intoSource = intoSource;
        this.intoTarget = intoTarget;
        this.reading = reading;
        this.report = report;
    }

    /** Takes up the first topics. It complains of missing ones, or a misspelt name would look like nothing to do. */
    void start(List<String> required, boolean once) {
        List<TopicDescription> topics = clusters.topicsToCopy();
        for (String name : required) {
            if (!names(topics).contains(name)) {
                throw new MirrorException("The source has no topic '" + name + "' that can be copied.");
            }
        }
        if (topics.isEmpty() && once) {
            throw new MirrorException("No topic of the source matches the pattern.");
        }
        if (topics.isEmpty()) {
            report.accept("No topic of the source matches the pattern yet.");
        }
        topics.forEach(this::takeUp);
    }

    void refresh() {
        List<TopicDescription> topics = clusters.topicsToCopy();
        List<String> present = names(topics);
        List<String> deleted = reading.partitions().stream()
                .map(TopicPartition::topic)
                .distinct()
                .filter(name -> !present.contains(name))
                .toList();
        for (String name : deleted) {
            saveCheckpoints();
            reading.remove(name);
            report.accept("The source has deleted " + name + ", with any records not yet copied. The copy stays.");
        }
        topics.forEach(this::takeUp);
    }

    void saveCheckpoints() {
        intoTarget.save(reading.checkpoints(), clusters.sourceId());
    }

    private void takeUp(TopicDescription topic) {
        List<TopicPartition> added = topic.partitions().stream()
                .map(each -> new TopicPartition(topic.name(), each.partition()))
                .filter(partition -> !reading.partitions().contains(partition))
                .toList();
        if (added.isEmpty()) {
            return;
        }
        intoTarget.load();
        refuseRoundTrip(topic.name());
        clusters.prepare(topic);
        Map<TopicPartition, Long> targetEnds = clusters.targetEnds(added);
        var starts = new LinkedHashMap<TopicPartition, Checkpoint>();
        reading.beginnings(added)
                .forEach((partition, beginning) -> starts.put(
                        partition,
                        resumable(partition, targetEnds.getOrDefault(partition, 0L))
                                .orElse(new Checkpoint(beginning, null))));
        // Saved before anything is copied, so that even the first records cannot be deleted unnoticed.
        intoTarget.save(starts, clusters.sourceId());
        reading.add(starts, clusters.targetMaxBatchBytes(topic.name()));
        report.accept("Copying " + topic.name() + ", " + topic.partitions().size() + " partition(s).");
    }

    private Optional<Checkpoint> resumable(TopicPartition partition, long targetEnd) {
        Optional<Checkpoint> saved = intoTarget.find(partition, clusters.sourceId());
        if (saved.isEmpty() && targetEnd > 0) {
            report.accept("The target's " + partition + " has records already, but there is no checkpoint under this"
                    + " mirror's name, so the source's is added from its beginning.");
        }
        if (saved.map(Checkpoint::witness)
                .filter(witness -> witness.targetOffset() >= targetEnd)
                .isPresent()) {
            report.accept("The target's " + partition + " no longer has what was copied, so it is copied again.");
            return Optional.empty();
        }
        return saved;
    }

    /** Copying a topic back is allowed where the original is gone: that is how a cluster is restored. */
    private void refuseRoundTrip(String topic) {
        intoSource.load();
        if (intoSource.hasCopied(topic, clusters.targetId())
                && !intoTarget.hasCopied(topic, clusters.sourceId())
                && clusters.targetHas(topic)) {
            throw new MirrorException("The source's " + topic + " is itself a copy of the target's, so its records"
                    + " would go round without end. To restore it from the copy, first delete it in the target.");
        }
    }

    private static List<String> names(List<TopicDescription> topics) {
        return topics.stream().map(TopicDescription::name).toList();
    }
}
