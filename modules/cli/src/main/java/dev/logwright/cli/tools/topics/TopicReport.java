package dev.logwright.cli.tools.topics;

import static java.util.stream.Collectors.joining;

import dev.logwright.cli.Escaping;
import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.Numbers;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Admin;
import dev.logwright.clients.ClientException;
import dev.logwright.clients.ConfigEntry;
import dev.logwright.clients.PartitionInfo;
import dev.logwright.clients.Reassignment;
import dev.logwright.clients.TopicDescription;
import dev.logwright.pubsub.TopicPartition;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code --describe} prints, and the flags that narrow it. A partition is shown if it meets any that is given. */
final class TopicReport {
    @Option(names = "--under-replicated-partitions", description = "Only partitions with a replica out of sync.")
    private boolean underReplicated;

    @Option(names = "--unavailable-partitions", description = "Only partitions with no leader.")
    private boolean unavailable;

    @Option(names = "--under-min-isr-partitions", description = "Only those with under min.insync.replicas in sync.")
    private boolean underMinimum;

    @Option(names = "--at-min-isr-partitions", description = "Only those with exactly min.insync.replicas in sync.")
    private boolean atMinimum;

    @Option(names = "--topics-with-overrides", description = "Only topics with settings of their own.")
    private boolean withOverrides;

    void checkFlags(Tool tool) {
        for (String filter : List.of(
                "--under-replicated-partitions",
                "--unavailable-partitions",
                "--under-min-isr-partitions",
                "--at-min-isr-partitions")) {
            tool.onlyWith("--describe", filter, "--topics-with-overrides");
            tool.atMostOneOf(filter, "--topics-with-overrides");
        }
    }

    void print(List<TopicDescription> topics, Admin admin, Clients clients, PrintWriter out) {
        Map<TopicPartition, Reassignment> moves = moves(topics, clients);
        boolean filtered = underReplicated || unavailable || underMinimum || atMinimum;
        for (TopicDescription topic : topics) {
            List<ConfigEntry> configs = admin.describeTopicConfigs(topic.name());
            List<Row> rows = topic.partitions().stream()
                    .map(each ->
                            new Row(topic.name(), each, moves.get(new TopicPartition(topic.name(), each.partition()))))
                    .toList();
            if (!filtered && (!withOverrides || hasOverrides(configs))) {
                out.println(heading(topic.name(), rows, configs));
            }
            if (!withOverrides) {
                rows.stream()
                        .filter(row -> !filtered || isWanted(row, minInSync(configs)))
                        .forEach(row -> out.println(row.line()));
            }
        }
    }

    private boolean isWanted(Row row, int minInSync) {
        boolean leaderless = row.partition().leader().isEmpty();
        int inSync = row.partition().inSyncReplicas().size();
        return (underReplicated && inSync < row.replicationFactor())
                || (unavailable && leaderless)
                || (underMinimum && (leaderless || inSync < minInSync))
                || (atMinimum && inSync == minInSync);
    }

    /**
     * Only the controller is sure to know of moves, and people describe topics just when it has died. So it is asked
     * only if some replica is still catching up, and is not waited for long.
     */
    private static Map<TopicPartition, Reassignment> moves(List<TopicDescription> topics, Clients clients) {
        if (topics.stream()
                .flatMap(topic -> topic.partitions().stream())
                .allMatch(
                        each -> each.inSyncReplicas().size() == each.replicas().size())) {
            return Map.of();
        }
        try (Admin impatient = clients.admin(Map.of("default.api.timeout.ms", "2000"))) {
            return impatient.listReassignments();
        } catch (ClientException noAnswer) {
            return Map.of();
        }
    }

    private static String heading(String topic, List<Row> rows, List<ConfigEntry> configs) {
        String set = configs.stream()
                .filter(config -> config.source() != ConfigEntry.Source.DEFAULT_CONFIG)
                .map(ConfigEntry::toString)
                .collect(joining(","));
        return "Topic: " + Escaping.of(topic)
                + "\tPartitionCount: " + rows.size()
                + "\tReplicationFactor: " + (rows.isEmpty() ? 0 : rows.get(0).replicationFactor())
                + "\tConfigs: " + Escaping.of(set);
    }

    private static boolean hasOverrides(List<ConfigEntry> configs) {
        return configs.stream().anyMatch(config -> config.source() == ConfigEntry.Source.DYNAMIC_TOPIC_CONFIG);
    }

    private static int minInSync(List<ConfigEntry> configs) {
        return configs.stream()
                .filter(config -> config.name().equals("min.insync.replicas"))
                .map(config -> Integer.parseInt(String.valueOf(config.value())))
                .findFirst()
                .orElse(1);
    }

    private record Row(
            String topic, PartitionInfo partition, @Nullable Reassignment move) {
        int replicationFactor() {
            return partition.replicas().size()
                    - (move == null ? 0 : move.addingReplicas().size());
        }

        String line() {
            OptionalInt leader = partition.leader();
            String line = "\tTopic: " + Escaping.of(topic)
                    + "\tPartition: " + partition.partition()
                    + "\tLeader: " + (leader.isPresent() ? String.valueOf(leader.getAsInt()) : "none")
                    + "\tReplicas: " + Numbers.join(partition.replicas())
                    + "\tIsr: " + Numbers.join(partition.inSyncReplicas());
            return move == null
                    ? line
                    : line + "\tAdding Replicas: " + Numbers.join(move.addingReplicas()) + "\tRemoving Replicas: "
                            + Numbers.join(move.removingReplicas());
        }
    }
}
