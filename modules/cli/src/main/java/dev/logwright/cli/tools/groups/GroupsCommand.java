package dev.logwright.cli.tools.groups;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Escaping;
import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Numbers;
import dev.logwright.cli.tools.Table;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Admin;
import dev.logwright.clients.ClientException;
import dev.logwright.clients.GroupListing;
import dev.logwright.clients.PartitionInfo;
import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the flags, lists and deletes. {@link GroupReport} describes, and {@link OffsetReset} resets. */
@Command(
        name = "groups",
        customSynopsis = "logwright groups --bootstrap-server HOST:PORT ACTION [OPTIONS]",
        description = "List and describe consumer groups, show their lag, and reset their offsets.")
@Lacks(
        flags = {"--zookeeper", "--new-consumer"},
        because = "--bootstrap-server is all that is needed")
@Lacks(
        flags = {"--type", "--validate-regex"},
        because = "all groups use the classic protocol")
public final class GroupsCommand extends Tool {
    private static final List<String> STATES =
            List.of("PreparingRebalance", "CompletingRebalance", "Stable", "Empty", "Dead");

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--list", description = "List the groups.")
    private boolean list;

    @Option(names = "--describe", description = "Show a group's offsets and lag, its members, or its state.")
    private boolean describe;

    @Option(names = "--delete", description = "Delete groups that have no members.")
    private boolean delete;

    @Option(names = "--reset-offsets", description = "Choose where a group that has no members will resume.")
    private boolean resetOffsets;

    @Option(names = "--delete-offsets", description = "Make a group forget its offsets in some topics.")
    private boolean deleteOffsets;

    @Option(names = "--group", paramLabel = "GROUP", description = "A group's id. It may be repeated.")
    private List<String> groups = new ArrayList<>();

    @Option(names = "--all-groups", description = "Every group.")
    private boolean allGroups;

    @Option(names = "--topic", paramLabel = "TOPIC[:0,1]", description = "A topic, or some of its partitions.")
    private List<String> topics = new ArrayList<>();

    @Option(names = "--offsets", description = "With --describe: show offsets and lag. This is the default.")
    private boolean offsets;

    @Option(names = "--members", description = "With --describe: show the members.")
    private boolean members;

    @Option(names = "--verbose", description = "With --members: show each one's partitions.")
    private boolean verbose;

    @Option(
            names = "--state",
            arity = "0..1",
            paramLabel = "STATES",
            description = "Show the state. With --list, states such as stable,empty choose groups.")
    private @Nullable String state;

    @Option(names = "--timeout", paramLabel = "MS", description = "How long to keep trying each request.")
    private @Nullable Integer timeoutMillis;

    @Mixin
    private final OffsetReset reset = new OffsetReset();

    @Override
    protected void run() throws IOException {
        checkFlags();
        Map<String, String> patience =
                timeoutMillis == null ? Map.of() : Map.of("default.api.timeout.ms", timeoutMillis.toString());
        try (Admin admin = cluster.clients(this).admin(patience)) {
            if (list) {
                list(admin.listGroups());
            } else if (describe) {
                forEachGroup(admin, group -> describe(admin, group));
            } else if (delete) {
                forEachGroup(admin, group -> {
                    admin.deleteGroup(group);
                    out().println("Deletion of requested consumer groups ('" + Escaping.of(group)
                            + "') was successful.");
                });
            } else if (resetOffsets) {
                reset.run(this, admin, chosenGroups(admin), chosenPartitions(admin));
            } else if (deleteOffsets) {
                forEachGroup(admin, group -> deleteOffsets(admin, group));
            }
        }
    }

    private void checkFlags() {
        oneOf("--list", "--describe", "--delete", "--reset-offsets", "--delete-offsets");
        onlyWith("--describe", "--offsets", "--members", "--verbose");
        onlyWith("--describe or --list", "--state");
        onlyWith("--reset-offsets or --delete-offsets", "--topic");
        atMostOneOf("--offsets", "--members", "--state");
        atMostOneOf("--list", "--group");
        atLeast(1, timeoutMillis, "--timeout");
        reset.checkFlags(this, resetOffsets);
        if (!list) {
            oneOf("--group", "--all-groups");
        }
        if (deleteOffsets && topics.isEmpty()) {
            throw usage("--delete-offsets needs --topic.");
        }
        if (describe && state != null && !state.isEmpty()) {
            throw usage("With --describe, --state takes no value.");
        }
    }

    private void list(List<GroupListing> listings) {
        if (state == null) {
            listings.forEach(group -> out().println(Escaping.of(group.groupId())));
            return;
        }
        List<String> wanted = state.isEmpty()
                ? STATES
                : Stream.of(state.split(",", -1)).map(this::stateNamed).toList();
        var table = new Table("GROUP", "STATE");
        listings.stream()
                .filter(group -> state.isEmpty() || wanted.contains(group.state()))
                .forEach(group -> table.add(group.groupId(), group.state()));
        table.print(out());
    }

    private String stateNamed(String text) {
        return STATES.stream()
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> usage("'" + text + "' is none of the states " + String.join(", ", STATES) + "."));
    }

    private void describe(Admin admin, String groupId) {
        var report = new GroupReport(admin.describeGroup(groupId));
        report.notice().ifPresent(notice -> err().println(Escaping.of(notice)));
        Table table = offsets || (!members && state == null)
                ? report.offsets(admin)
                : members ? report.members(verbose) : report.state();
        if (!table.isEmpty()) {
            out().println();
            table.print(out());
        }
    }

    private void deleteOffsets(Admin admin, String group) {
        List<TopicPartition> partitions = chosenPartitions(admin);
        admin.deleteOffsets(group, partitions);
        out().println("Request succeeded for deleting offsets from group " + Escaping.of(group) + ".");
        out().println();
        var table = new Table("TOPIC", "PARTITION", "STATUS");
        partitions.forEach(each -> table.add(each.topic(), each.partition(), "Successful"));
        table.print(out());
    }

    /** One group that is refused does not keep the others from being served. */
    private void forEachGroup(Admin admin, Consumer<String> action) {
        var failures = new ArrayList<String>();
        for (String group : chosenGroups(admin)) {
            try {
                action.accept(group);
            } catch (ClientException e) {
                failures.add(String.valueOf(e.getMessage()));
            }
        }
        if (!failures.isEmpty()) {
            throw new CommandFailure(String.join(" ", failures));
        }
    }

    private List<String> chosenGroups(Admin admin) {
        return allGroups
                ? admin.listGroups().stream().map(GroupListing::groupId).toList()
                : groups.stream().distinct().toList();
    }

    private List<TopicPartition> chosenPartitions(Admin admin) {
        var chosen = new TreeSet<TopicPartition>();
        for (String text : topics) {
            String[] parts = text.split(":", 2);
            List<Integer> numbers = parts.length == 2
                    ? Numbers.parse(this, "--topic", parts[1], ',')
                    : admin.describeTopic(parts[0]).partitions().stream()
                            .map(PartitionInfo::partition)
                            .toList();
            numbers.forEach(number -> chosen.add(new TopicPartition(parts[0], number)));
        }
        return List.copyOf(chosen);
    }
}
