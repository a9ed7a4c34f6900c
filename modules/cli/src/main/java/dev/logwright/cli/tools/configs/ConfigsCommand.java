package dev.logwright.cli.tools.configs;

import static java.util.stream.Collectors.joining;

import dev.logwright.cli.Escaping;
import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Numbers;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Admin;
import dev.logwright.clients.ConfigEntry;
import dev.logwright.clients.Node;
import dev.logwright.clients.TopicDescription;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows and changes settings. */
@Command(
        name = "configs",
        customSynopsis = "logwright configs --bootstrap-server HOST:PORT --describe|--alter [OPTIONS]",
        description = "Show topics' and brokers' settings, and change those of topics.")
@Lacks(
        flags = {"--zookeeper", "--bootstrap-controller"},
        because = "give a broker's address with --bootstrap-server")
@Lacks(
        flags = {"--entity-default", "--broker-defaults", "--broker-logger"},
        because = ConfigsCommand.FIXED)
@Lacks(
        flags = {"--client", "--client-defaults", "--user", "--user-defaults", "--ip", "--ip-defaults"},
        because = "there are no users or quotas")
@Lacks(
        flags = {"--group", "--client-metrics"},
        because = "only topics and brokers have settings")
public final class ConfigsCommand extends Tool {
    static final String FIXED = "a broker's settings are fixed when it starts";

    /** One {@code key=value} or {@code key=[a,b]}, and the comma after it. */
    private static final Pattern ENTRY =
            Pattern.compile("\\G\\s*([^=,\\s]+)\\s*=\\s*(?:\\[([^\\]]*)]\\s*|([^,\\[\\]]*))(?:,|\\z)");

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--describe", description = "Show what has been set on a topic or broker while it ran.")
    private boolean describe;

    @Option(names = "--all", description = "With --describe: show every setting.")
    private boolean all;

    @Option(names = "--alter", description = "Change a topic's settings.")
    private boolean alter;

    @Option(names = "--entity-type", paramLabel = "TYPE", description = "topics or brokers.")
    private @Nullable String type;

    @Option(names = "--entity-name", paramLabel = "NAME", description = "A topic's name or a broker's id.")
    private @Nullable String name;

    @Option(names = "--topic", paramLabel = "TOPIC", description = "Short for that type and name.")
    private @Nullable String topic;

    @Option(names = "--broker", paramLabel = "ID", description = "Short for that type and name.")
    private @Nullable String broker;

    @Option(names = "--add-config", paramLabel = "k=v,k=[v,v]", description = "Settings to give values.")
    private List<String> additions = new ArrayList<>();

    @Option(names = "--add-config-file", paramLabel = "FILE", description = "The same, from a properties file.")
    private @Nullable Path additionsFile;

    @Option(
            names = "--delete-config",
            paramLabel = "k",
            split = ",",
            description = "Settings to return to their defaults.")
    private List<String> deletions = new ArrayList<>();

    @Override
    protected void run() throws IOException {
        oneOf("--describe", "--alter");
        oneOf("--entity-type", "--topic", "--broker");
        onlyWith("--entity-type", "--entity-name");
        onlyWith("--describe", "--all");
        onlyWith("--alter", "--add-config", "--add-config-file", "--delete-config");
        if (type != null && !List.of("topics", "brokers").contains(type)) {
            throw usage("--entity-type must be topics or brokers, not '" + type + "'.");
        }
        boolean ofBrokers = broker != null || "brokers".equals(type);
        Optional<String> entity =
                Stream.of(name, topic, broker).filter(Objects::nonNull).findFirst();
        if (alter && ofBrokers) {
            throw usage("--alter cannot change a broker: " + FIXED + ".");
        }
        if (alter) {
            alter(needed(entity.orElse(null), "--entity-name", "--alter"));
        } else if (describe && ofBrokers) {
            describeBrokers(entity.map(ids -> Numbers.parse(this, "The broker's id", ids, ',')));
        } else {
            describeTopics(entity.map(List::of));
        }
    }

    private void alter(String topicName) throws IOException {
        Map<String, String> values = properties(additionsFile, parseAdditions());
        if (values.isEmpty() && deletions.isEmpty()) {
            throw usage("--alter needs a setting in --add-config, --add-config-file or --delete-config.");
        }
        try (Admin admin = cluster.clients(this).admin()) {
            admin.alterTopicConfigs(
                    topicName, values, deletions.stream().map(String::strip).toList());
        }
        out().println("Completed updating config for topic " + topicName + ".");
    }

    private Map<String, String> parseAdditions() {
        var values = new LinkedHashMap<String, String>();
        for (String text : additions) {
            Matcher entry = ENTRY.matcher(text);
            int end = 0;
            while (entry.find()) {
                values.put(entry.group(1), (entry.group(2) != null ? entry.group(2) : entry.group(3)).strip());
                end = entry.end();
            }
            if (end < text.length()) {
                throw usage("--add-config has '" + text.substring(end)
                        + "' where key=value should be. A value with commas goes in brackets: key=[a,b].");
            }
        }
        return values;
    }

    private void describeTopics(Optional<List<String>> names) throws IOException {
        try (Admin admin = cluster.clients(this).admin()) {
            names.orElseGet(() -> admin.describeTopics().stream()
                            .map(TopicDescription::name)
                            .toList())
                    .forEach(each -> print(
                            "topic " + each,
                            admin.describeTopicConfigs(each),
                            ConfigEntry.Source.DYNAMIC_TOPIC_CONFIG));
        }
    }

    private void describeBrokers(Optional<List<Integer>> ids) throws IOException {
        try (Admin admin = cluster.clients(this).admin()) {
            ids.orElseGet(() -> admin.describeCluster().nodes().stream()
                            .map(Node::id)
                            .toList())
                    .forEach(id -> print(
                            "broker " + id, admin.describeBrokerConfigs(id), ConfigEntry.Source.DYNAMIC_BROKER_CONFIG));
        }
    }

    private void print(String entity, List<ConfigEntry> configs, ConfigEntry.Source dynamic) {
        out().println((all ? "All" : "Dynamic") + " configs for " + Escaping.of(entity) + " are:");
        for (ConfigEntry config : configs) {
            if (all || config.source() == dynamic) {
                String synonyms = config.synonyms().stream()
                        .map(synonym -> synonym.source() + ":" + synonym)
                        .collect(joining(", ", "{", "}"));
                out().println(Escaping.of(
                        "  " + config + " sensitive=" + config.isSensitive() + " synonyms=" + synonyms));
            }
        }
    }
}
