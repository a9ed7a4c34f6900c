package dev.logwright.broker.settings;

import dev.logwright.storage.CleanupPolicy;
import dev.logwright.storage.LogConfig;
import dev.logwright.storage.record.TimestampType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings in force for one topic, parsed once so that no request has to. */
public record TopicConfig(LogConfig log, int maxMessageBytes, TimestampType timestampType, long maxTimestampLeadMs) {
    /** Lays a topic's own values over the broker's defaults. Both must have been checked. */
    public static TopicConfig of(Map<String, String> own, Map<String, String> defaults) {
        var values = new TreeMap<>(defaults);
        values.putAll(own);
        var log = new LogConfig(
                TopicSettings.SEGMENT_BYTES.in(values),
                TopicSettings.SEGMENT_MS.in(values),
                TopicSettings.INDEX_INTERVAL_BYTES.in(values),
                TopicSettings.RETENTION_MS.in(values),
                TopicSettings.RETENTION_BYTES.in(values),
                cleanupPolicy(TopicSettings.CLEANUP_POLICY.in(values)),
                TopicSettings.DELETE_RETENTION_MS.in(values),
                TopicSettings.MIN_CLEANABLE_DIRTY_RATIO.in(values),
                TopicSettings.MIN_COMPACTION_LAG_MS.in(values),
                TopicSettings.MAX_COMPACTION_LAG_MS.in(values),
                TopicSettings.FLUSH_MESSAGES.in(values),
                TopicSettings.FLUSH_MS.in(values));
        boolean brokersTime = TopicSettings.TIMESTAMP_TYPE.in(values).equals(TimestampType.LOG_APPEND_TIME.label());
        return new TopicConfig(
                log,
                TopicSettings.MAX_MESSAGE_BYTES.in(values),
                brokersTime ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME,
                TopicSettings.TIMESTAMP_AFTER_MAX_MS.in(values));
    }

    private static CleanupPolicy cleanupPolicy(List<String> words) {
        if (!words.contains("compact")) {
            return CleanupPolicy.DELETE;
        }
        return words.contains("delete") ? CleanupPolicy.COMPACT_AND_DELETE : CleanupPolicy.COMPACT;
    }
}
