package dev.logwright.semantics.coordinator;

import static dev.logwright.broker.settings.ValueType.intBetween;
import static dev.logwright.broker.settings.ValueType.intFrom;
import static dev.logwright.broker.settings.ValueType.longFrom;

import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.groups.InternalTopic;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The broker's settings that bear on transactions, out of values that have been checked. */
public record TransactionSettings(Map<String, String> values) {
    static final Setting<Integer> MAX_TIMEOUT_MS = new Setting<>(
            "transaction.max.timeout.ms",
            intFrom(1),
            "900000",
            "The longest `transaction.timeout.ms` that a producer may have.");
    static final Setting<Long> ID_EXPIRY_MS = new Setting<>(
            "transactional.id.expiration.ms",
            longFrom(1),
            "604800000",
            "Forget a transactional id that is idle for this long.");
    static final Setting<Long> MAX_BYTES = new Setting<>(
            "logwright.max.transaction.bytes",
            longFrom(1),
            "16777216",
            "Memory for the transactional ids that one broker coordinates. Kafka has no such limit.");
    private static final Setting<Integer> TOPIC_PARTITIONS = new Setting<>(
            "transaction.state.log.num.partitions",
            intFrom(1),
            "50",
            "Partitions of `__transaction_state`, when the first transactional producer makes it.");
    private static final Setting<Integer> TOPIC_REPLICAS = new Setting<>(
            "transaction.state.log.replication.factor",
            intBetween(1, Short.MAX_VALUE),
            "3",
            "Its replicas. A smaller cluster gives it one on every broker.");
    private static final Setting<Integer> TOPIC_MIN_IN_SYNC =
            new Setting<>("transaction.state.log.min.isr", intFrom(1), "2", "Its `min.insync.replicas`.");
    private static final Setting<Integer> TOPIC_SEGMENT_BYTES = new Setting<>(
            "transaction.state.log.segment.bytes",
            TopicSettings.SEGMENT_BYTES.type(),
            "104857600",
            "Its `segment.bytes`.");

    public static final List<Setting<?>> ALL = List.of(
            MAX_TIMEOUT_MS,
            ID_EXPIRY_MS,
            MAX_BYTES,
            TOPIC_PARTITIONS,
            TOPIC_REPLICAS,
            TOPIC_MIN_IN_SYNC,
            TOPIC_SEGMENT_BYTES);

    public InternalTopic topic() {
        return new InternalTopic(
                "__transaction_state",
                get(TOPIC_PARTITIONS),
                get(TOPIC_REPLICAS),
                get(TOPIC_SEGMENT_BYTES),
                OptionalInt.of(get(TOPIC_MIN_IN_SYNC)),
                ErrorCode.INVALID_REQUEST);
    }

    <T> T get(Setting<T> setting) {
        return setting.in(values);
    }
}
