package dev.logwright.server.settings;

import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.broker.settings.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** The broker settings that give all topics a default. Kafka spells most of them differently at the two levels. */
final class TopicDefaults {
    /**
     * A broker's name for a topic setting.
     *
     * @param convert turns a value in this name's unit into the topic setting's
     */
    record Alias(Setting<?> onBroker, Setting<?> onTopic, UnaryOperator<String> convert) {}

    /** Where several stand for one topic setting, the first that is set counts. */
    static final List<Alias> ALL = List.of(
            alias("log.cleanup.policy", TopicSettings.CLEANUP_POLICY),
            alias("compression.type", TopicSettings.COMPRESSION_TYPE),
            alias("log.cleaner.delete.retention.ms", TopicSettings.DELETE_RETENTION_MS),
            alias("log.flush.interval.messages", TopicSettings.FLUSH_MESSAGES),
            alias("log.flush.interval.ms", TopicSettings.FLUSH_MS),
            alias("log.index.interval.bytes", TopicSettings.INDEX_INTERVAL_BYTES),
            alias("log.cleaner.max.compaction.lag.ms", TopicSettings.MAX_COMPACTION_LAG_MS),
            alias("message.max.bytes", TopicSettings.MAX_MESSAGE_BYTES),
            alias("log.message.timestamp.after.max.ms", TopicSettings.TIMESTAMP_AFTER_MAX_MS),
            alias("log.message.timestamp.type", TopicSettings.TIMESTAMP_TYPE),
            alias("log.cleaner.min.cleanable.ratio", TopicSettings.MIN_CLEANABLE_DIRTY_RATIO),
            alias("log.cleaner.min.compaction.lag.ms", TopicSettings.MIN_COMPACTION_LAG_MS),
            alias("min.insync.replicas", TopicSettings.MIN_INSYNC_REPLICAS),
            alias("log.retention.bytes", TopicSettings.RETENTION_BYTES),
            alias("log.retention.ms", TopicSettings.RETENTION_MS),
            inUnit(TimeUnit.MINUTES, "log.retention.minutes", -1, TopicSettings.RETENTION_MS),
            inUnit(TimeUnit.HOURS, "log.retention.hours", -1, TopicSettings.RETENTION_MS),
            alias("log.segment.bytes", TopicSettings.SEGMENT_BYTES),
            alias("log.roll.ms", TopicSettings.SEGMENT_MS),
            inUnit(TimeUnit.HOURS, "log.roll.hours", 1, TopicSettings.SEGMENT_MS),
            alias("unclean.leader.election.enable", TopicSettings.UNCLEAN_LEADER_ELECTION));

    private TopicDefaults() {}

    /** Returns the defaults that checked broker settings give, under the topic's names. */
    static Map<String, String> from(Map<String, String> brokerValues) {
        var defaults = new TreeMap<String, String>();
        for (Alias alias : ALL) {
            String text = brokerValues.get(alias.onBroker().name());
            if (text != null) {
                defaults.putIfAbsent(alias.onTopic().name(), alias.convert().apply(text));
            }
        }
        return defaults;
    }

    /** Returns the same values, but with each default also under its first name, which is the one that counts. */
    static Map<String, String> spelledOut(Map<String, String> brokerValues) {
        var all = new TreeMap<>(brokerValues);
        from(brokerValues).forEach((name, value) -> all.put(brokerNameFor(name).orElseThrow(), value));
        return all;
    }

    static Optional<String> brokerNameFor(String topicSetting) {
        return ALL.stream()
                .filter(alias -> alias.onTopic().name().equals(topicSetting))
                .map(alias -> alias.onBroker().name())
                .findFirst();
    }

    private static Alias alias(String name, Setting<?> onTopic) {
        return new Alias(onTopic.renamed(name), onTopic, UnaryOperator.identity());
    }

    private static Alias inUnit(TimeUnit unit, String name, int least, Setting<Long> onTopic) {
        long defaultValue = unit.convert(onTopic.parse(onTopic.defaultText()), TimeUnit.MILLISECONDS);
        var onBroker = new Setting<>(name, ValueType.intFrom(least), Long.toString(defaultValue), onTopic.meaning());
        return new Alias(onBroker, onTopic, text -> {
            int value = onBroker.parse(text);
            return Long.toString(value < 0 ? value : unit.toMillis(value));
        });
    }
}
