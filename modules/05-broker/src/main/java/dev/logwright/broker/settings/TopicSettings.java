package dev.logwright.broker.settings;

import static dev.logwright.broker.settings.ValueType.BOOLEAN;
import static dev.logwright.broker.settings.ValueType.RATIO;
import static dev.logwright.broker.settings.ValueType.intFrom;
import static dev.logwright.broker.settings.ValueType.longFrom;
import static dev.logwright.broker.settings.ValueType.oneOf;
import static dev.logwright.broker.settings.ValueType.someOf;

import java.util.List;

/** Every setting that a topic can have. */
public final class TopicSettings {
    private static final String DAY = "86400000";
    private static final String WEEK = "604800000";
    private static final String NEVER = Long.toString(Long.MAX_VALUE);

    public static final Setting<List<String>> CLEANUP_POLICY = new Setting<>(
            "cleanup.policy",
            someOf("delete", "compact"),
            "delete",
            "Whether old segments are deleted, compacted to each key's last record, or both.");
    public static final Setting<String> COMPRESSION_TYPE = new Setting<>(
            "compression.type",
            oneOf("producer"),
            "producer",
            "Batches are stored as the producer compressed them; the broker never recompresses.");
    public static final Setting<Long> DELETE_RETENTION_MS = new Setting<>(
            "delete.retention.ms", longFrom(0), DAY, "How long a tombstone stays after compaction first meets it.");
    public static final Setting<Long> FLUSH_MESSAGES = new Setting<>(
            "flush.messages", longFrom(1), NEVER, "Sync to disk, before acknowledging, after this many records.");
    public static final Setting<Long> FLUSH_MS =
            new Setting<>("flush.ms", longFrom(0), NEVER, "Sync to disk this long after a write.");
    public static final Setting<Integer> INDEX_INTERVAL_BYTES =
            new Setting<>("index.interval.bytes", intFrom(0), "4096", "Bytes of log between two index entries.");
    public static final Setting<Long> MAX_COMPACTION_LAG_MS = new Setting<>(
            "max.compaction.lag.ms", longFrom(1), NEVER, "Roll at this age too, and compact whatever the dirty ratio.");
    public static final Setting<Integer> MAX_MESSAGE_BYTES =
            new Setting<>("max.message.bytes", intFrom(0), "1048588", "The largest batch, as sent and compressed.");
    public static final Setting<Long> TIMESTAMP_AFTER_MAX_MS = new Setting<>(
            "message.timestamp.after.max.ms", longFrom(0), "3600000", "How far in the future a record's time may be.");
    public static final Setting<String> TIMESTAMP_TYPE = new Setting<>(
            "message.timestamp.type",
            oneOf("CreateTime", "LogAppendTime"),
            "CreateTime",
            "Whether a record's time is the producer's or the broker's.");
    public static final Setting<Double> MIN_CLEANABLE_DIRTY_RATIO = new Setting<>(
            "min.cleanable.dirty.ratio", RATIO, "0.5", "Compact once this share of the log has not been compacted.");
    public static final Setting<Long> MIN_COMPACTION_LAG_MS =
            new Setting<>("min.compaction.lag.ms", longFrom(0), "0", "How long a record is safe from compaction.");
    public static final Setting<Integer> MIN_INSYNC_REPLICAS = new Setting<>(
            "min.insync.replicas",
            intFrom(1),
            "1",
            "In-sync replicas needed for a write at acks=all; never more than the partition has replicas.");
    public static final Setting<Long> RETENTION_BYTES = new Setting<>(
            "retention.bytes", longFrom(-1), "-1", "Delete a partition's old segments beyond this size; -1 is never.");
    public static final Setting<Long> RETENTION_MS = new Setting<>(
            "retention.ms", longFrom(-1), WEEK, "Delete a segment once its newest record is this old; -1 is never.");
    public static final Setting<Integer> SEGMENT_BYTES =
            new Setting<>("segment.bytes", intFrom(14), "1073741824", "Start a new segment at this size.");
    public static final Setting<Long> SEGMENT_MS =
            new Setting<>("segment.ms", longFrom(1), WEEK, "Start a new segment at this age.");
    public static final Setting<Boolean> UNCLEAN_LEADER_ELECTION = new Setting<>(
            "unclean.leader.election.enable",
            BOOLEAN,
            "false",
            "Whether a replica that is out of sync may lead, at the price of committed records.");

    public static final List<Setting<?>> ALL = List.of(
            CLEANUP_POLICY,
            COMPRESSION_TYPE,
            DELETE_RETENTION_MS,
            FLUSH_MESSAGES,
            FLUSH_MS,
            INDEX_INTERVAL_BYTES,
            MAX_COMPACTION_LAG_MS,
            MAX_MESSAGE_BYTES,
            TIMESTAMP_AFTER_MAX_MS,
            TIMESTAMP_TYPE,
            MIN_CLEANABLE_DIRTY_RATIO,
            MIN_COMPACTION_LAG_MS,
            MIN_INSYNC_REPLICAS,
            RETENTION_BYTES,
            RETENTION_MS,
            SEGMENT_BYTES,
            SEGMENT_MS,
            UNCLEAN_LEADER_ELECTION);

    private TopicSettings() {}

    /** Returns the setting of this name, or throws an {@link InvalidSettingException} that suggests the nearest. */
    public static Setting<?> named(String name) {
        for (Setting<?> setting : ALL) {
            if (setting.name().equals(name)) {
                return setting;
            }
        }
        String nearest = Spelling.nearest(name, ALL.stream().map(Setting::name).toList());
        throw new InvalidSettingException(
                "Logwright has no topic setting " + Spelling.quote(name) + "; the nearest is " + nearest);
    }
}
