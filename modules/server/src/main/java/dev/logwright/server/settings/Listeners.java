package dev.logwright.server.settings;

import static dev.logwright.broker.settings.Spelling.quote;
import static dev.logwright.server.settings.BrokerSettings.ADVERTISED_LISTENERS;
import static dev.logwright.server.settings.BrokerSettings.LISTENERS;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.ValueType;
import dev.logwright.runtime.Address;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Where the broker listens, and where it tells clients that it is. Clients use their bootstrap address once, to ask for
 * metadata, and from then on connect to the advertised one.
 */
public record Listeners(Address bound, Address advertised) {
    static final String PROTOCOL_MAP = "listener.security.protocol.map";
    static final String CONTROLLER_NAMES = "controller.listener.names";

    private static final String LOOPBACK = "127.0.0.1";
    private static final String PLAINTEXT = "PLAINTEXT";

    private record Listener(String name, Address address) {}

    static Listeners from(Map<String, String> values, Consumer<String> warn) {
        Address bound = clientListener(LISTENERS, values);
        if (bound.host().isEmpty()) {
            warn.accept("listeners names no host, so only this machine can connect. To accept others, who will need"
                    + " no password, name the host 0.0.0.0 and set advertised.listeners");
            bound = new Address(LOOPBACK, bound.port());
        }
        Address advertised =
                ADVERTISED_LISTENERS.in(values).isEmpty() ? bound : clientListener(ADVERTISED_LISTENERS, values);
        if (advertised.host().equals("0.0.0.0") || advertised.host().equals("::")) {
            throw new InvalidSettingException("clients cannot connect to " + advertised.host()
                    + ": set advertised.listeners to a name for this machine, such as PLAINTEXT://myhost:"
                    + advertised.port());
        }
        return new Listeners(
                bound, advertised.host().isEmpty() ? new Address(LOOPBACK, advertised.port()) : advertised);
    }

    /** Returns the address to advertise, now that it is known which port "any free port" turned out to be. */
    public Address advertised(int boundPort) {
        return advertised.port() == 0 ? new Address(advertised.host(), boundPort) : advertised;
    }

    /** Picks the one listener for clients, passing over those that Kafka 4 keeps for its controllers. */
    private static Address clientListener(Setting<String> setting, Map<String, String> values) {
        List<String> forControllers = ValueType.items(upper(values.getOrDefault(CONTROLLER_NAMES, "")));
        List<Listener> listeners = ValueType.items(setting.in(values)).stream()
                .map(text -> parse(setting, text))
                .filter(listener -> !forControllers.contains(listener.name()))
                .toList();
        for (Listener listener : listeners) {
            requirePlaintext(setting, listener.name(), values);
        }
        if (listeners.size() != 1) {
            throw new InvalidSettingException(setting.name() + " cannot be " + quote(setting.in(values))
                    + ": it must name exactly one listener for clients");
        }
        return listeners.get(0).address();
    }

    private static Listener parse(Setting<String> setting, String text) {
        String[] parts = text.split("://", 2);
        try {
            return new Listener(upper(parts[0]), Address.parse(parts.length == 2 ? parts[1] : ""));
        } catch (IllegalArgumentException e) {
            throw new InvalidSettingException(setting.name() + " cannot be " + quote(text)
                    + ": it must be like PLAINTEXT://127.0.0.1:9092, with a port from 0 to 65535");
        }
    }

    private static void requirePlaintext(Setting<String> setting, String name, Map<String, String> values) {
        String protocol = ValueType.items(upper(values.getOrDefault(PROTOCOL_MAP, ""))).stream()
                .map(pair -> pair.split("\\s*:\\s*", 2))
                .filter(pair -> pair.length == 2 && pair[0].equals(name))
                .map(pair -> pair[1])
                .findFirst()
                .orElse(name);
        if (protocol.contains("SSL") || protocol.contains("SASL")) {
            throw new InvalidSettingException(setting.name() + " asks for " + quote(protocol)
                    + ", but Logwright has no encryption or authentication: it must be " + PLAINTEXT);
        }
        if (!protocol.equals(PLAINTEXT)) {
            throw new InvalidSettingException(setting.name() + " names the listener " + quote(name) + ": it must be "
                    + PLAINTEXT + ", or be given that protocol in " + PROTOCOL_MAP);
        }
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
