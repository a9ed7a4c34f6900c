package dev.logwright.cli.tools;

import dev.logwright.cli.CommandFailure;
import dev.logwright.clients.Admin;
import dev.logwright.runtime.Address;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Opens a tool's clients, with the settings that the user gave. */
public final class Clients {
    private static final int CONNECT_MILLIS = 5_000;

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

    /** A client waits out a refused connection, since the broker may be restarting. A person has more often mistyped. */
    private void checkReachable() {
        if (reached) {
            return;
        }
        var reasons = new ArrayList<String>();
        for (Address address : addresses()) {
            try (var socket = new Socket()) {
                socket.connect(new InetSocketAddress(address.host(), address.port()), CONNECT_MILLIS);
                reached = true;
                return;
            } catch (IOException e) {
                reasons.add(
                        address + " (" + (e instanceof UnknownHostException ? "unknown host" : e.getMessage()) + ")");
            }
        }
        throw new CommandFailure("No broker could be reached at " + String.join(" or ", reasons)
                + "; check the address, or start one with 'logwright lab up'.");
    }

    private List<Address> addresses() {
        var addresses = new ArrayList<Address>();
        for (String server : servers.split(",", -1)) {
            try {
                addresses.add(Address.parse(server.strip().replaceFirst("^PLAINTEXT://", "")));
            } catch (IllegalArgumentException e) {
                throw tool.usage("'" + server + "' is not a broker's address, such as localhost:9092.");
            }
        }
        return addresses;
    }
}
