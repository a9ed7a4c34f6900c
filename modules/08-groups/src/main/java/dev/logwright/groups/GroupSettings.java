package dev.logwright.groups;

import static dev.logwright.broker.settings.ValueType.intBetween;
import static dev.logwright.broker.settings.ValueType.intFrom;
import static dev.logwright.broker.settings.ValueType.longFrom;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** The broker's settings for consumer groups and their offsets. */
public final class GroupSettings {
    static final Setting<Integer> INITIAL_DELAY_MS = new Setting<>(
            "group.initial.rebalance.delay.ms",
            intFrom(0),
            "3000",
            "How long a group that was empty waits for one more member before it forms a generation.");
    static final Setting<Integer> MIN_SESSION_MS = new Setting<>(
            "group.min.session.timeout.ms",
            intFrom(1),
            "6000",
            "The shortest session.timeout.ms that a member may ask for.");
    static final Setting<Integer> MAX_SESSION_MS = new Setting<>(
            "group.max.session.timeout.ms",
            intFrom(1),
            "1800000",
            "The longest session.timeout.ms that a member may ask for.");
    static final Setting<Integer> MAX_SIZE =
            new Setting<>("group.max.size", intFrom(1), "2147483647", "The most members that a group may have.");
    static final Setting<Integer> METADATA_MAX_BYTES = new Setting<>(
            "offset.metadata.max.bytes", intFrom(0), "4096", "The longest text that may be committed with an offset.");
    static final Setting<Integer> COMMIT_TIMEOUT_MS = new Setting<>(
            "offsets.commit.timeout.ms",
            intFrom(1),
            "5000",
            "How long a commit or an assignment waits for the replicas.");
    static final Setting<Integer> RETENTION_MINUTES = new Setting<>(
            "offsets.retention.minutes",
            intFrom(1),
            "10080",
            "How long an offset is kept once no member of its group reads the topic.");
    static final Setting<Long> RETENTION_CHECK_INTERVAL_MS = new Setting<>(
            "offsets.retention.check.interval.ms",
            longFrom(1),
            "600000",
            "How often to look for offsets and groups to forget.");
    static final Setting<Integer> TOPIC_PARTITIONS = new Setting<>(
            "offsets.topic.num.partitions",
            intFrom(1),
            "50",
            "Partitions of `__consumer_offsets`, when the first group makes it.");
    static final Setting<Integer> TOPIC_REPLICAS = new Setting<>(
            "offsets.topic.replication.factor",
            intBetween(1, Short.MAX_VALUE),
            "3",
            "Its replicas. A smaller cluster gives it one on every broker.");
    static final Setting<Integer> TOPIC_SEGMENT_BYTES = new Setting<>(
            "offsets.topic.segment.bytes",
            TopicSettings.SEGMENT_BYTES.type(),
            "104857600",
            "Its segment.bytes. Smaller segments are compacted sooner, and so load faster.");
    static final Setting<Long> MAX_BYTES = new Setting<>(
            "logwright.max.group.bytes",
            longFrom(-1),
            "-1",
            "Memory for all groups' members and offsets together; by default an eighth of the heap.");

    public static final List<Setting<?>> ALL = List.of(
            INITIAL_DELAY_MS,
            MIN_SESSION_MS,
            MAX_SESSION_MS,
            MAX_SIZE,
            METADATA_MAX_BYTES,
            COMMIT_TIMEOUT_MS,
            RETENTION_MINUTES,
            RETENTION_CHECK_INTERVAL_MS,
            TOPIC_PARTITIONS,
            TOPIC_REPLICAS,
            TOPIC_SEGMENT_BYTES,
            MAX_BYTES);

    private final Map<String, String> values;

    /**
     * Takes the broker's settings, each of which has been checked by itself.
     *
     * @throws InvalidSettingException if they contradict each other
     */
    public GroupSettings(Map<String, String> values) {
        this.values = new TreeMap<>(values);
        if (get(MIN_SESSION_MS) > get(MAX_SESSION_MS)) {
            throw new InvalidSettingException(MIN_SESSION_MS.name() + " is " + get(MIN_SESSION_MS) + ", which is above "
                    + MAX_SESSION_MS.name() + " (" + get(MAX_SESSION_MS) + "): no consumer could join a group");
        }
    }

    public InternalTopic topic() {
        return new InternalTopic(
                GroupCoordinator.TOPIC,
                get(TOPIC_PARTITIONS),
                get(TOPIC_REPLICAS),
                get(TOPIC_SEGMENT_BYTES),
                OptionalInt.empty(),
                ErrorCode.INVALID_GROUP_ID);
    }

    <T> T get(Setting<T> setting) {
        return setting.in(values);
    }

    long maxBytes() {
        return get(MAX_BYTES) > 0 ? get(MAX_BYTES) : Runtime.getRuntime().maxMemory() / 8;
    }
}
