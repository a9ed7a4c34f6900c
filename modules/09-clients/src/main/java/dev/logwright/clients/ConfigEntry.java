package dev.logwright.clients;

import dev.logwright.wire.message.DescribeConfigs;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One setting of a topic or a broker, and where its value comes from. */
public final class ConfigEntry {
    /** The places that can give a setting its value, under Kafka's names. Those listed first win. */
    public enum Source {
        DYNAMIC_TOPIC_CONFIG,
        DYNAMIC_BROKER_CONFIG,
        DYNAMIC_DEFAULT_BROKER_CONFIG,
        STATIC_BROKER_CONFIG,
        DEFAULT_CONFIG,
        UNKNOWN
    }

    private final DescribeConfigs.Config config;

    private ConfigEntry(DescribeConfigs.Config config) {
        this.config = config;
    }

    static List<ConfigEntry> sorted(List<DescribeConfigs.Config> configs) {
        return configs.stream()
                .map(ConfigEntry::new)
                .sorted(Comparator.comparing(ConfigEntry::name))
                .toList();
    }

    public String name() {
        return config.name();
    }

    /** Returns the value, which is null if there is none or if it is sensitive. */
    public @Nullable String value() {
        return config.value();
    }

    public Source source() {
        return switch (config.source()) {
            case DescribeConfigs.SOURCE_TOPIC -> Source.DYNAMIC_TOPIC_CONFIG;
            case 2 -> Source.DYNAMIC_BROKER_CONFIG;
            case 3 -> Source.DYNAMIC_DEFAULT_BROKER_CONFIG;
            case DescribeConfigs.SOURCE_BROKER_FILE -> Source.STATIC_BROKER_CONFIG;
            case DescribeConfigs.SOURCE_DEFAULT -> Source.DEFAULT_CONFIG;
            default -> Source.UNKNOWN;
        };
    }

    /** Whether the broker keeps the value secret, as it would a password. */
    public boolean isSensitive() {
        return config.isSensitive();
    }

    /** Returns an entry for each place that gives this setting a value, starting with the one that wins. */
    public List<ConfigEntry> synonyms() {
        return config.synonyms().stream()
                .map(each -> new ConfigEntry(new DescribeConfigs.Config(
                        each.name(), each.value(), config.readOnly(), each.source(), isSensitive(), List.of())))
                .toList();
    }

    @Override
    public String toString() {
        return name() + "=" + value();
    }
}
