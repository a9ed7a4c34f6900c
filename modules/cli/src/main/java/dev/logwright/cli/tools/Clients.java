package dev.logwright.cli.tools;

import dev.logwright.cli.CommandFailure;
import dev.logwright.clients.Admin;
import dev.logwright.clients.ClientException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Opens a tool's clients, with the settings that the user gave. */
public final class Clients {
    private static final int FIRST_PROBE_MILLIS = 500;
    private static final int LAST_PROBE_MILLIS = 8_000;

    /** Long enough for a new controller to take over. Kafka's defaults are twice these. */
    private static final Map<String, String> ADMIN_DEFAULTS =
            new TreeMap<>(Map.of("request.timeout.ms", "15000", "default.api.timeout.ms", "30000"));

    private static final List<String> COMMON_TO_ALL_CLIENTS =
            List.of("bootstrap.servers", "client.id", "default.api.timeout.ms");

    /** The tools deal in bytes. Kafka's also overrule these, so files that are shared with programs often have them. */
    private static final List<String> OVERRULED =
            List.of("key.serializer", "value.serializer", "key.deserializer", "value.deserializer");

    private final Tool tool;
    private final String servers;
    private final Map<String, String> settings;
    private boolean reached;

    public Clients(Tool tool, String servers, Map<String, String> given) {
        this.tool = tool;
        this.servers = servers;
        settings = new TreeMap<>(given);
        settings.put("bootstrap.servers", servers);
        settings.keySet().removeAll(OVERRULED);
        settings.remove("security.protocol", "PLAINTEXT");
    }

    /** Opens the admin client of a tool whose settings are an admin client's. */
    public Admin admin() {
        return admin(Map.of());
    }

    /** As the other {@code admin}, with some settings that the user cannot overrule. */
    public Admin admin(Map<String, String> overrides) {
        return open(given -> {
            ADMIN_DEFAULTS.forEach(given::putIfAbsent);
            given.putAll(overrides);
            return new Admin(given);
        });
    }

    /** Opens an admin client for a tool whose settings are a producer's or a consumer's. */
    public Admin sideAdmin() {
        return open(given -> {
            given.keySet().retainAll(COMMON_TO_ALL_CLIENTS);
            ADMIN_DEFAULTS.forEach(given::putIfAbsent);
            return new Admin(given);
        });
    }

    /** Makes a client from a copy of the settings. A bad setting is wrong usage. */
    public <T> T open(Function<Map<String, String>, T> constructor) {
        try {
            checkReachable();
            return constructor.apply(new TreeMap<>(settings));
        } catch (IllegalArgumentException e) {
            throw tool.usage(String.valueOf(e.getMessage()));
        }
    }

    /**
     * A client waits out a refused connection, since the broker may be restarting. A person has more often mistyped. So
     * this gives up as soon as every address has failed, and grows more patient only while one is merely slow.
     */
    private void checkReachable() {
        for (int millis = FIRST_PROBE_MILLIS; !reached; millis *= 2) {
            try (var probe = new Admin(Map.of("bootstrap.servers", servers, "default.api.timeout.ms", millis))) {
                probe.describeCluster();
                reached = true;
            } catch (ClientException e) {
                if (!e.error().equals("REQUEST_TIMED_OUT") || millis >= LAST_PROBE_MILLIS) {
                    String reason =
                            e.getCause() == null ? "timed out" : e.getCause().getMessage();
                    throw new CommandFailure(
                            "No broker answers at " + servers + " (" + reason
                                    + "); check the address, or start one with 'logwright lab up'.",
                            e);
                }
            }
        }
    }
}
