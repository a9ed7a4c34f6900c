package dev.logwright.cli.tools.groups;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Table;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Admin;
import dev.logwright.clients.ClientException;
import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code --reset-offsets}: plans new offsets for every group, and only then commits any. */
final class OffsetReset {
    @Option(names = "--all-topics", description = "Reset every partition for which the group has an offset.")
    private boolean allTopics;

    @Mixin
    private final ResetTarget target = new ResetTarget();

    @Option(names = "--from-file", paramLabel = "FILE", description = "Reset to the offsets in a file from --export.")
    private @Nullable Path file;

    @Option(names = "--dry-run", description = "Show the new offsets and change nothing. This is the default.")
    private boolean dryRun;

    @Option(names = "--execute", description = "Commit the new offsets.")
    private boolean execute;

    @Option(names = "--export", description = "Show the new offsets as CSV.")
    private boolean export;

    void checkFlags(Tool tool, boolean resetting) {
        String[] targets = {
            "--to-earliest",
            "--to-latest",
            "--to-current",
            "--to-offset",
            "--shift-by",
            "--to-datetime",
            "--by-duration",
            "--from-file"
        };
        tool.onlyWith("--reset-offsets", targets);
        tool.onlyWith("--reset-offsets", "--all-topics", "--dry-run", "--execute", "--export");
        tool.atMostOneOf("--dry-run", "--execute");
        if (resetting) {
            tool.oneOf(targets);
            tool.atMostOneOf("--topic", "--all-topics");
            if (file == null) {
                tool.oneOf("--topic", "--all-topics");
            }
        }
    }

    /** The {@code chosen} partitions are those of {@code --topic}. With a file, they narrow what is taken from it. */
    void run(Tool tool, Admin admin, List<String> groups, List<TopicPartition> chosen) throws IOException {
        OffsetsFile saved = file == null ? null : OffsetsFile.read(file);
        var plans = new LinkedHashMap<String, Map<TopicPartition, Long>>();
        for (String group : groups) {
            checkInactive(admin, group);
            Map<TopicPartition, Long> wanted;
            if (saved != null) {
                wanted = saved.offsetsOf(group, chosen);
            } else {
                Map<TopicPartition, Long> committed = admin.committedOffsets(group);
                wanted = target.offsets(admin, allTopics ? committed.keySet() : chosen, committed);
            }
            plans.put(group, withinTheLogs(tool, admin, wanted));
        }
        if (plans.values().stream().allMatch(Map::isEmpty)) {
            throw new CommandFailure(
                    file != null
                            ? file + " has no offsets for the groups and topics that were named."
                            : "There are no committed offsets to reset; check the group's id, or name a topic with --topic.");
        }
        plans.values().removeIf(Map::isEmpty);
        if (execute) {
            plans.forEach(admin::alterOffsets);
        } else if (!dryRun) {
            tool.warn("this is a dry run; add --execute to commit these offsets.");
        }
        if (export) {
            tool.out().print(OffsetsFile.format(plans, groups.size() > 1));
        } else {
            print(plans, tool.out());
        }
    }

    /** The coordinator would refuse the commit too, but a dry run should say so, and before any group is changed. */
    private static void checkInactive(Admin admin, String group) {
        try {
            String state = admin.describeGroup(group).state();
            if (!state.equals("Empty")) {
                throw new CommandFailure(
                        "The offsets of the group '" + group + "' can be reset only while it has no members, and it is "
                                + state + "; stop its consumers first.");
            }
        } catch (ClientException e) {
            // A group may be given its offsets before it first runs.
            if (!e.error().equals("GROUP_ID_NOT_FOUND")) {
                throw e;
            }
        }
    }

    private static Map<TopicPartition, Long> withinTheLogs(Tool tool, Admin admin, Map<TopicPartition, Long> wanted) {
        Map<TopicPartition, Long> starts = admin.beginningOffsets(wanted.keySet());
        Map<TopicPartition, Long> ends = admin.endOffsets(wanted.keySet());
        var plan = new TreeMap<TopicPartition, Long>();
        wanted.forEach((partition, offset) -> {
            long start = starts.getOrDefault(partition, offset);
            long nearest = Math.max(start, Math.min(offset, ends.getOrDefault(partition, offset)));
            if (nearest != offset) {
                tool.warn(partition + (offset < start ? " starts" : " ends") + " at " + nearest
                        + ", so that is used in place of " + offset + ".");
            }
            plan.put(partition, nearest);
        });
        return plan;
    }

    private static void print(Map<String, Map<TopicPartition, Long>> plans, PrintWriter out) {
        var table = new Table("GROUP", "TOPIC", "PARTITION", "NEW-OFFSET");
        plans.forEach((group, plan) -> plan.forEach(
                (partition, offset) -> table.add(group, partition.topic(), partition.partition(), offset)));
        out.println();
        table.print(out);
    }
}
