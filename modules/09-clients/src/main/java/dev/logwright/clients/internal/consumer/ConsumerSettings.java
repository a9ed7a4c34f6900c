package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.ClientSettings;
import dev.logwright.clients.internal.SettingsReader;
import dev.logwright.wire.message.ListOffsets;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A consumer's settings. The names and defaults are Kafka's.
 *
 * @param resetTo where to go when there is no valid position, as a {@link ListOffsets} timestamp; empty to fail instead
 */
public record ConsumerSettings(
        ClientSettings client,
        OptionalLong resetTo,
        int maxPollRecords,
        int fetchMinBytes,
        int fetchMaxBytes,
        int fetchMaxWaitMillis,
        int maxPartitionFetchBytes,
        int apiTimeoutMillis) {

    /** Throws {@code IllegalArgumentException} for a bad or unknown setting. */
    public static ConsumerSettings of(Map<String, ?> values) {
        var reader = new SettingsReader(values);
        OptionalLong resetTo = switch (reader.choice("auto.offset.reset", "latest", "earliest", "none")) {
            case "latest" -> OptionalLong.of(ListOffsets.LATEST);
            case "earliest" -> OptionalLong.of(ListOffsets.EARLIEST);
            default -> OptionalLong.empty();
        };
        var settings = new ConsumerSettings(
                ClientSettings.read(reader, "consumer"),
                resetTo,
                reader.number("max.poll.records", 500, 1),
                reader.number("fetch.min.bytes", 1, 0),
                reader.number("fetch.max.bytes", 50 * 1024 * 1024, 1),
                reader.number("fetch.max.wait.ms", 500, 0),
                reader.number("max.partition.fetch.bytes", 1024 * 1024, 1),
                ClientSettings.apiTimeoutMillis(reader));
        reader.refuseOthers("consumer");
        return settings;
    }
}
