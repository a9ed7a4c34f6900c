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
 * @param settings what the user gives every broker
 * @param racks dealt out to the brokers in turn; there may be none
 * @param zookeeper an ensemble outside the lab, if the lab is not to run a ZooKeeper of its own
 * @param standalone whether its one broker keeps the topics itself and uses no ZooKeeper, as in a plan of format 1
 */
public record Plan(
        int brokers,
        int port,
        Map<String, String> settings,
        List<String> racks,
        @Nullable String zookeeper,
        boolean standalone) {
    static final int FORMAT = 2;
    static final Plan DEFAULT = new Plan(3, 9092, Map.of(), List.of(), null, false);
    static final Plan STANDALONE = new Plan(1, 9092, Map.of(), List.of(), null, true);
    static final int PORTS = 100;
    static final int MAX_BROKERS = 20;
    static final String ZOOKEEPER_CONNECT = "zookeeper.connect";

    private static final int HIGHEST_FIRST_PORT = 65_536 - PORTS;
    private static final String RACK = "broker.rack";

    /** The settings that the lab makes, and what the user can do instead. */
    private static final Map<String, String> RESERVED = Map.of(
            "broker.id", "the lab numbers its brokers from 1",
            "node.id", "the lab numbers its brokers from 1",
            "log.dir", "use --dir",
            "log.dirs", "use --dir",
            "listeners", "use --port and --listen",
            "advertised.listeners", "use --port and --listen",
            "zookeeper.connect", "use --zookeeper");

    public Plan {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        racks = List.copyOf(racks);
    }

    /** More than one makes a standalone broker the first of a cluster. */
    public Plan withBrokers(int count) {
        return new Plan(count, port, settings, racks, zookeeper, standalone && count == 1);
    }

    public Plan withPort(int first) {
        return new Plan(brokers, first, settings, racks, zookeeper, standalone);
    }

    /** Adds these settings to the old. An empty value forgets that setting. */
    public Plan withSettings(Map<String, String> more) {
        var merged = new TreeMap<>(settings);
        more.forEach((key, value) -> merged.put(key.strip(), value.strip()));
        merged.values().removeIf(String::isEmpty);
        return new Plan(brokers, port, merged, racks, zookeeper, standalone);
    }

    public Plan withRacks(List<String> names) {
        List<String> named = names.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        return new Plan(brokers, port, settings, named, zookeeper, standalone);
    }

    /** No hosts at all means the lab's own ZooKeeper. */
    public Plan withZooKeeper(String hosts) {
        String outside = hosts.isBlank() ? null : hosts.strip();
        return new Plan(brokers, port, settings, racks, outside, standalone && outside == null);
    }

    /** Throws unless a lab can run like this. Returns what the user should be warned of. */
    public List<String> check() throws LabException {
        if (brokers < 1 || brokers > MAX_BROKERS) {
            throw new LabException("a lab has from 1 to " + MAX_BROKERS + " brokers, not " + brokers + ".");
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
            // The lab's own ZooKeeper has no port yet, and any will do here.
            String ensemble = runsZooKeeper() ? "localhost:" + lastPort() : zookeeper;
            var checked = new ServerSettings(settingsOf(1, Hosts.LOOPBACK, ensemble));
            List<String> warnings = new ArrayList<>(checked.warnings());
            checked.ignored().forEach(key -> warnings.add(key + " is ignored: only Apache Kafka uses it"));
            return warnings;
        } catch (InvalidSettingException e) {
            throw new LabException(String.valueOf(e.getMessage()).replace(ZOOKEEPER_CONNECT + ":", "--zookeeper:"), e);
        }
    }

    boolean runsZooKeeper() {
        return !standalone && zookeeper == null;
    }

    int portOf(int brokerId) {
        return port + brokerId - 1;
    }

    int lastPort() {
        return port + PORTS - 1;
    }

    @Nullable
    String rackOf(int brokerId) {
        return racks.isEmpty() ? settings.get(RACK) : racks.get((brokerId - 1) % racks.size());
    }

    Map<String, String> settingsOf(int brokerId, Hosts hosts, @Nullable String ensemble) {
        var all = new TreeMap<>(ClassroomSettings.GROUPS);
        if (ensemble != null) {
            all.putAll(ClassroomSettings.forCluster(brokers));
            all.put(ZOOKEEPER_CONNECT, ensemble);
        }
        all.putAll(settings);
        all.compute(RACK, (key, given) -> rackOf(brokerId));
        all.put("broker.id", Integer.toString(brokerId));
        all.put("listeners", "PLAINTEXT://" + new Address(hosts.bound(), portOf(brokerId)));
        all.put("advertised.listeners", "PLAINTEXT://" + new Address(hosts.advertised(), portOf(brokerId)));
        return all;
    }
}
