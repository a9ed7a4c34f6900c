package dev.logwright.server.settings;

import static dev.logwright.broker.settings.Spelling.quote;
import static dev.logwright.server.settings.BrokerSettings.BROKER_ID;
import static dev.logwright.server.settings.BrokerSettings.LOG_DIRS;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.Spelling;
import dev.logwright.broker.settings.ValueType;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import dev.logwright.groups.GroupSettings;
import dev.logwright.semantics.coordinator.TransactionSettings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One broker's settings, all checked. */
public final class ServerSettings {
    private static final String PROCESS_ROLES = "process.roles";

    /** Everything that is honoured. */
    public static final List<Setting<?>> ALL = Stream.<Stream<Setting<?>>>of(
                    BrokerSettings.ALL.stream(),
                    ClusterOptions.ALL.stream(),
                    GroupSettings.ALL.stream(),
                    TransactionSettings.ALL.stream(),
                    TopicDefaults.ALL.stream().map(TopicDefaults.Alias::onBroker))
            .flatMap(settings -> settings)
            .toList();

    private final Map<String, String> values = new TreeMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();
    private final Listeners listeners;
    private final Path dataDirectory;
    private final GroupSettings groups;
    private final Optional<ConnectString> zooKeeper;

    /** Checks the settings, and throws an {@link InvalidSettingException} with one line for each that is wrong. */
    public ServerSettings(Map<String, String> given) {
        var problems = new ArrayList<String>();
        new TreeMap<>(given).forEach((key, value) -> {
            try {
                take(key, value.strip());
            } catch (InvalidSettingException e) {
                problems.add(e.getMessage() + (value.contains("#") ? " (a # comment needs a line of its own)" : ""));
            }
        });
        if (!problems.isEmpty()) {
            throw new InvalidSettingException(String.join("\n", problems));
        }
        listeners = Listeners.from(values, warnings::add);
        dataDirectory = onlyDirectory(get(LOG_DIRS));
        groups = new GroupSettings(values);
        zooKeeper = ClusterOptions.ensemble(values);
        if (zooKeeper.isEmpty() && get(BrokerSettings.DEFAULT_REPLICATION_FACTOR) > 1) {
            warnings.add("default.replication.factor is above 1 and there is one broker, so a topic can be made only"
                    + " by a client that asks for one replica");
        }
    }

    public <T> T get(Setting<T> setting) {
        return setting.in(values);
    }

    public Listeners listeners() {
        return listeners;
    }

    public GroupSettings groups() {
        return groups;
    }

    public Path dataDirectory() {
        return dataDirectory;
    }

    public TransactionSettings transactions() {
        return new TransactionSettings(values());
    }

    /** Returns the ensemble that this broker's cluster is kept in, or nothing if the broker runs alone. */
    public Optional<ConnectString> zooKeeper() {
        return zooKeeper;
    }

    /** Returns the values that were set, by name. One given in hours or minutes is also there in milliseconds. */
    public Map<String, String> values() {
        return TopicDefaults.spelledOut(values);
    }

    /** Returns the values that topics have unless they set their own, by the topic's names for them. */
    public Map<String, String> topicDefaults() {
        return TopicDefaults.from(values);
    }

    /** Returns what the person who wrote the settings should be told, though the broker can start. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Returns the keys that were given and mean something only to Apache Kafka. */
    public List<String> ignored() {
        return List.copyOf(ignored);
    }

    private void take(String key, String value) {
        switch (key) {
            case "broker.id" -> {
                // To Kafka, -1 means that it is not set.
                if (!value.equals("-1")) {
                    takeChecked(BROKER_ID, value);
                }
            }
            case "node.id" -> takeUnderOtherName(BROKER_ID, key, value);
            // Keys come in order, so log.dirs follows, and wins as it does in Kafka.
            case "log.dir" -> values.put(LOG_DIRS.name(), value);
            case Listeners.PROTOCOL_MAP, Listeners.CONTROLLER_NAMES -> values.put(key, value);
            case PROCESS_ROLES -> requireBrokerRole(value);
            default ->
                ALL.stream()
                        .filter(setting -> setting.name().equals(key))
                        .findFirst()
                        .ifPresentOrElse(setting -> takeChecked(setting, value), () -> passOver(key, value));
        }
    }

    private void takeChecked(Setting<?> setting, String value) {
        setting.parse(value);
        values.put(setting.name(), value);
    }

    private <T> void takeUnderOtherName(Setting<T> setting, String key, String value) {
        T parsed = setting.renamed(key).parse(value);
        if (values.containsKey(setting.name()) && !parsed.equals(get(setting))) {
            throw new InvalidSettingException(key + " is " + parsed + " but " + setting.name() + " is " + get(setting)
                    + ": they name the same thing, so set only one");
        }
        values.put(setting.name(), value);
    }

    private void requireBrokerRole(String roles) {
        if (!roles.isEmpty() && !ValueType.items(roles).contains("broker")) {
            throw new InvalidSettingException(
                    PROCESS_ROLES + " cannot be " + quote(roles) + ": it must include broker");
        }
        ignored.add(PROCESS_ROLES);
    }

    private void passOver(String key, String value) {
        if (KafkaOnlySettings.asksForSecurity(key, value)) {
            // The value may be a password, so it is not repeated.
            throw new InvalidSettingException(quote(key) + " asks for security, and Logwright has no encryption,"
                    + " authentication or access control. Remove the setting to run without them");
        }
        if (KafkaOnlySettings.IGNORED.contains(key) || KafkaOnlySettings.isAboutSecurity(key)) {
            ignored.add(key);
            return;
        }
        List<String> known = Stream.concat(ALL.stream().map(Setting::name), KafkaOnlySettings.IGNORED.stream())
                .toList();
        String suggestion = TopicDefaults.brokerNameFor(key).orElseGet(() -> Spelling.nearest(key, known));
        warnings.add(quote(key) + " is not a broker setting that Logwright knows, and is ignored. The nearest is "
                + suggestion);
    }

    private static Path onlyDirectory(String text) {
        List<String> directories = ValueType.items(text);
        String problem = LOG_DIRS.name() + " cannot be " + quote(text) + ": it must be ";
        if (directories.size() != 1) {
            throw new InvalidSettingException(problem + "one directory");
        }
        if (text.matches("^[\"'\u201c].*")) {
            throw new InvalidSettingException(problem + "written without quotes, even if it has spaces");
        }
        try {
            return Path.of(directories.get(0));
        } catch (InvalidPathException e) {
            throw new InvalidSettingException(problem + "a path that this system allows (" + e.getReason() + ")");
        }
    }
}
