package dev.logwright.clients.internal.admin;

import dev.logwright.clients.internal.ClientSettings;
import dev.logwright.clients.internal.SettingsReader;
import java.util.Map;

/** An admin client's settings. The names and defaults are Kafka's. */
public record AdminSettings(ClientSettings client, int apiTimeoutMillis) {
    /** Throws {@code IllegalArgumentException} for a bad or unknown setting. */
    public static AdminSettings of(Map<String, ?> values) {
        var reader = new SettingsReader(values);
        var settings = new AdminSettings(ClientSettings.read(reader, "admin"), ClientSettings.apiTimeoutMillis(reader));
        reader.refuseOthers("admin client");
        return settings;
    }
}
