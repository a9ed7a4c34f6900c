package dev.logwright.clients.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.runtime.Address;
import java.util.List;

/** The settings that every kind of client has. */
public record ClientSettings(
        List<Address> bootstrapServers, String clientId, int requestTimeoutMillis, int retryBackoffMillis) {

    public static ClientSettings read(SettingsReader settings, String client) {
        String clientId = settings.text("client.id", "logwright-" + client);
        if (clientId.getBytes(UTF_8).length > Short.MAX_VALUE) {
            throw new IllegalArgumentException("client.id cannot be longer than " + Short.MAX_VALUE + " bytes");
        }
        return new ClientSettings(
                settings.addresses("bootstrap.servers"),
                clientId,
                settings.number("request.timeout.ms", 30_000, 1),
                settings.number("retry.backoff.ms", 100, 1));
    }

    /** How long a producer or a consumer trusts what it has learnt of a topic, if nothing fails. */
    public static int metadataMaxAgeMillis(SettingsReader settings) {
        return settings.number("metadata.max.age.ms", 300_000, 100);
    }

    /** How long a consumer or an admin client keeps trying. A producer has a deadline of its own. */
    public static int apiTimeoutMillis(SettingsReader settings) {
        return settings.number("default.api.timeout.ms", 60_000, 1);
    }
}
