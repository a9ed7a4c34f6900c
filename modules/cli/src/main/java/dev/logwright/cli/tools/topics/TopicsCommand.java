package dev.logwright.cli.tools.topics;

import static java.util.Objects.requireNonNull;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Escaping;
import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Numbers;
import dev.logwright.cli.tools.Tool;
import dev.logwright.cli.tools.TopicFilter;
import dev.logwright.clients.Admin;
import dev.logwright.clients.ClientException;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.TopicDescription;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the flags, and makes the changes. {@link TopicReport} does the describing. */
@Command(
        name = "topics",
        customSynopsis = "logwright topics --bootstrap-server HOST:PORT ACTION [OPTIONS]",
        description = "Create, list, describe, grow and delete topics.")
@Lacks(flags = "--zookeeper", because = "give a broker's address with --bootstrap-server")
@Lacks(flags = "--delete-config", because = "use 'logwright configs --alter --delete-config'")
@Lacks(flags = "--topic-id", because = "clients are not told topics' ids, so use --topic")
@Lacks(flags = "--partition-size-limit-per-response", because = "topics are described in one response")
public final class TopicsCommand extends Tool {
    private static final int BROKERS_DEFAULT = -1;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--create", description = "Create a topic.")
    private boolean create;

    @Option(names = "--list", description = "List the topics' names.")
    private boolean list;

    @Option(names = "--describe", description = "Show each partition's leader, replicas and in-sync replicas.")
    private boolean describe;

    @Option(names = "--alter", description = "Add partitions.")
    private boolean alter;

    @Option(names = "--delete", description = "Delete topics and their records.")
    private boolean delete;

    @Option(names = "--topic", paramLabel = "TOPIC", description = "A name or, except to create, a regular expression.")
    private @Nullable String topic;

    @Option(names = "--partitions", paramLabel = "N", description = "How many partitions the topic shall have.")
    private @Nullable Integer partitions;

    @Option(names = "--replication-factor", paramLabel = "N", description = "How many brokers shall hold each.")
    private @Nullable Short replicationFactor;

    @Option(names = "--replica-assignment", paramLabel = "1:2,2:3", description = "Each partition's brokers.")
    private @Nullable String assignment;

    @Option(names = "--config", paramLabel = "key=value", description = "A setting of the new topic.")
    private Map<String, String> configs = new LinkedHashMap<>();

    @Option(names = "--if-not-exists", description = "Do nothing if the topic to create exists.")
    private boolean ifNotExists;

    @Option(names = "--if-exists", description = "Do nothing if no topic matches.")
    private boolean ifExists;

    @Option(names = "--exclude-internal", description = "Leave out topics such as __consumer_offsets.")
    private boolean excludeInternal;

    @Mixin
    private final TopicReport report = new TopicReport();

    @Override
    protected void run() throws IOException {
        checkFlags();
        Clients clients = cluster.clients(this);
        try (Admin admin = clients.admin()) {
            if (create) {
                create(admin);
            } else if (list) {
                matching(admin).forEach(each -> out().println(Escaping.of(each.name())));
            } else if (describe) {
                report.print(matching(admin), admin, clients, out());
            } else if (alter) {
                matching(admin).forEach(each -> grow(admin, each));
            } else {
                matching(admin).forEach(each -> admin.deleteTopic(each.name()));
            }
        }
    }

    private void checkFlags() {
        String action = oneOf("--create", "--list", "--describe", "--alter", "--delete");
        if (alter && !configs.isEmpty()) {
            throw usage("--alter only adds partitions; change settings with 'logwright configs --alter'.");
        }
        onlyWith("--create", "--replication-factor", "--config", "--if-not-exists");
        onlyWith("--create or --alter", "--partitions", "--replica-assignment");
        onlyWith("--describe or --alter or --delete", "--if-exists");
        report.checkFlags(this);
        atLeast(1, partitions, "--partitions");
        atLeast(1, replicationFactor, "--replication-factor");
        if (create) {
            atMostOneOf("--replica-assignment", "--partitions");
            atMostOneOf("--replica-assignment", "--replication-factor");
        }
        if (create || alter || delete) {
            needed(topic, "--topic", action);
        }
        if (alter) {
            needed(partitions, "--partitions", action);
        }
    }

    private void create(Admin admin) {
        String name = requireNonNull(topic);
        NewTopic wanted = assignment != null
                ? new NewTopic(name, replicas(assignment))
                : new NewTopic(
                        name,
                        partitions == null ? BROKERS_DEFAULT : partitions,
                        replicationFactor == null ? BROKERS_DEFAULT : replicationFactor);
        try {
            admin.createTopic(wanted.withConfigs(configs));
            out().println("Created topic " + name + ".");
        } catch (ClientException e) {
            if (!ifNotExists || !e.error().equals("TOPIC_ALREADY_EXISTS")) {
                throw e;
            }
        }
    }

    /** As in Kafka, an assignment lists the old partitions too, and what it says of those is ignored. */
    private void grow(Admin admin, TopicDescription existing) {
        int total = requireNonNull(partitions);
        if (assignment == null) {
            admin.createPartitions(existing.name(), total);
            return;
        }
        List<List<Integer>> all = replicas(assignment);
        if (all.size() != total) {
            throw usage("--replica-assignment must list all " + total + " partitions, the old ones included.");
        }
        admin.createPartitions(
                existing.name(),
                total,
                all.stream().skip(existing.partitions().size()).toList());
    }

    private List<List<Integer>> replicas(String text) {
        return Stream.of(text.split(",", -1))
                .map(brokers -> Numbers.parse(this, "--replica-assignment", brokers, ':'))
                .toList();
    }

    private List<TopicDescription> matching(Admin admin) {
        var filter = new TopicFilter(this, topic == null ? ".*" : topic);
        // A wide pattern must not change an internal topic by accident.
        boolean skipInternal = excludeInternal || ((alter || delete) && filter.isPattern());
        List<TopicDescription> found = admin.describeTopics().stream()
                .filter(each -> filter.matches(each.name()) && !(skipInternal && each.isInternal()))
                .toList();
        if (found.isEmpty() && topic != null && !list && !ifExists) {
            throw new CommandFailure(
                    filter.isPattern() ? "No topic matches '" + topic + "'." : "There is no topic '" + topic + "'.");
        }
        return found;
    }
}
