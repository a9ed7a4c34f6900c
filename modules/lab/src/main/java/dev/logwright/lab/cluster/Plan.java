package dev.logwright.lab.cluster;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.lab.process.LabException;
import dev.logwright.runtime.Address;
import dev.logwright.server.settings.ServerSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a lab remembers from one run to the next.
 *
 * @param port broker 1's port; the others follow it, and the lab uses none beyond {@link #lastPort}
 * @param settings what every broker is given besides its own id, address and directory
 */
public record Plan(int brokers, int port, Map<String, String> settings) {
    static final Plan DEFAULT = new Plan(1, 9092, Map.of());

    private static final int PORTS = 100;
    private static final int HIGHEST_FIRST_PORT = 65_536 - PORTS;

    /** The settings that the lab makes, and what the user can do instead. */
    private static final Map<String, String> RESERVED = Map.of(
            "broker.id", "the lab numbers its brokers from 1",
            "node.id", "the lab numbers its brokers from 1",
            "log.dir", "use --dir",
            "log.dirs", "use --dir",
            "listeners", "use --port and --listen",
            "advertised.listeners", "use --port and --listen");

    public Plan {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    /** Returns this plan with whatever is given anew. An empty value forgets that setting. */
    public Plan with(@Nullable Integer newBrokers, @Nullable Integer newPort, Map<String, String> newSettings) {
        var merged = new TreeMap<>(settings);
        newSettings.forEach((key, value) -> merged.put(key.strip(), value.strip()));
        merged.values().removeIf(String::isEmpty);
        return new Plan(newBrokers == null ? brokers : newBrokers, newPort == null ? port : newPort, merged);
    }

    /** Throws unless a lab can run like this. Returns what the user should be warned of. */
    public List<String> check() throws LabException {
        if (brokers != 1) {
            throw new LabException("a lab has exactly one broker, not " + brokers
                    + ", because Logwright's brokers do not replicate yet. Leave out --brokers.");
        }
        if (port < 1 || port > HIGHEST_FIRST_PORT) {
            throw new LabException("--port cannot be " + port + ": it must be from 1 to " + HIGHEST_FIRST_PORT
                    + ", because a lab may also use the " + (PORTS - 1) + " ports after it.");
        }
        for (String key : settings.keySet()) {
            if (RESERVED.containsKey(key)) {
                throw new LabException("--set cannot change " + key + ": " + RESERVED.get(key) + ".");
            }
        }
        try {
            var checked = new ServerSettings(settings);
            List<String> warnings = new ArrayList<>(checked.warnings());
            checked.ignored().forEach(key -> warnings.add(key + " is ignored: only Apache Kafka uses it"));
            return warnings;
        } catch (InvalidSettingException e) {
            throw new LabException(e.getMessage(), e);
        }
    }

    int portOf(int brokerId) {
        return port + brokerId - 1;
    }

    int lastPort() {
        return port + PORTS - 1;
    }

    Map<String, String> settingsOf(int brokerId, Hosts hosts) {
        var all = new TreeMap<>(settings);
        all.put("broker.id", Integer.toString(brokerId));
        all.put("listeners", "PLAINTEXT://" + new Address(hosts.bound(), portOf(brokerId)));
        all.put("advertised.listeners", "PLAINTEXT://" + new Address(hosts.advertised(), portOf(brokerId)));
        return all;
    }
}
