package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.ClientSettings;
import dev.logwright.clients.internal.SettingsReader;
import dev.logwright.clients.internal.group.GroupSettings;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A consumer's settings. The names and defaults are Kafka's.
 *
 * @param group empty if there is no {@code group.id}
 */
public record ConsumerSettings(
        ClientSettings client,
        Optional<GroupSettings> group,
        OffsetReset reset,
        boolean readCommitted,
        int maxPollRecords,
        int fetchMinBytes,
        int fetchMaxBytes,
        int fetchMaxWaitMillis,
        int maxPartitionFetchBytes,
        int apiTimeoutMillis,
        int metadataMaxAgeMillis) {

    /** Throws {@code IllegalArgumentException} for a bad or unknown setting. */
    public static ConsumerSettings of(Map<String, ?> values) {
        var reader = new SettingsReader(values);
        String reset = reader.choice("auto.offset.reset", "latest", "earliest", "none");
        var settings = new ConsumerSettings(
                ClientSettings.read(reader, "consumer"),
                GroupSettings.read(reader),
                OffsetReset.valueOf(reset.toUpperCase(Locale.ROOT)),
                reader.choice("isolation.level", "read_uncommitted", "read_committed")
                        .equals("read_committed"),
                reader.number("max.poll.records", 500, 1),
                reader.number("fetch.min.bytes", 1, 0),
                reader.number("fetch.max.bytes", 50 * 1024 * 1024, 1),
                reader.number("fetch.max.wait.ms", 500, 0),
                reader.number("max.partition.fetch.bytes", 1024 * 1024, 1),
                ClientSettings.apiTimeoutMillis(reader),
                ClientSettings.metadataMaxAgeMillis(reader));
        reader.refuseOthers("consumer");
        return settings;
    }

    /** The isolation level as requests carry it. */
    byte isolationLevel() {
        return (byte) (readCommitted ? 1 : 0);
    }
}
