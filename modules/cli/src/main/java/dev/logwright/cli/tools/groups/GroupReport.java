package dev.logwright.cli.tools.groups;

import static java.util.stream.Collectors.joining;

import dev.logwright.cli.tools.Numbers;
import dev.logwright.cli.tools.Table;
import dev.logwright.clients.Admin;
import dev.logwright.clients.GroupDescription;
import dev.logwright.clients.MemberDescription;
import dev.logwright.clients.Node;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The three tables that describe a group. */
final class GroupReport {
    private final GroupDescription group;

    GroupReport(GroupDescription group) {
        this.group = group;
    }

    /** Says why the tables show no owners, if they will not. */
    Optional<String> notice() {
        String name = "Consumer group '" + group.groupId() + "'";
        return switch (group.state()) {
            case "Empty" -> Optional.of(name + " has no active members.");
            case "Stable" -> Optional.empty();
            default -> Optional.of("Warning: " + name + " is rebalancing.");
        };
    }

    /** Has a row for each partition that has an owner or a committed offset. */
    Table offsets(Admin admin) {
        var owners = new TreeMap<TopicPartition, MemberDescription>();
        group.members().forEach(member -> member.assignment().forEach(partition -> owners.put(partition, member)));
        // In this order, a group that is keeping up never seems to be past the end.
        Map<TopicPartition, Long> committed = admin.committedOffsets(group.groupId());
        var partitions = new TreeSet<>(committed.keySet());
        partitions.addAll(owners.keySet());
        Map<TopicPartition, Long> ends = admin.endOffsets(withLeaders(admin, partitions));

        var table = new Table(
                "GROUP",
                "TOPIC",
                "PARTITION",
                "CURRENT-OFFSET",
                "LOG-END-OFFSET",
                "LAG",
                "CONSUMER-ID",
                "HOST",
                "CLIENT-ID");
        for (TopicPartition partition : partitions) {
            Long current = committed.get(partition);
            Long end = ends.get(partition);
            Optional<MemberDescription> owner = Optional.ofNullable(owners.get(partition));
            table.add(
                    group.groupId(),
                    partition.topic(),
                    partition.partition(),
                    current,
                    end,
                    current == null || end == null ? null : end - current,
                    owner.map(MemberDescription::memberId).orElse(null),
                    owner.map(MemberDescription::host).orElse(null),
                    owner.map(MemberDescription::clientId).orElse(null));
        }
        return table;
    }

    Table members(boolean verbose) {
        var table = new Table(
                "GROUP", "CONSUMER-ID", "GROUP-INSTANCE-ID", "HOST", "CLIENT-ID", "#PARTITIONS", "CURRENT-ASSIGNMENT");
        for (MemberDescription member : group.members()) {
            table.add(
                    group.groupId(),
                    member.memberId(),
                    member.groupInstanceId().orElse(null),
                    member.host(),
                    member.clientId(),
                    member.assignment().size(),
                    verbose ? brief(member.assignment()) : null);
        }
        return table.withoutIfEmpty("GROUP-INSTANCE-ID").withoutIfEmpty("CURRENT-ASSIGNMENT");
    }

    Table state() {
        Node node = group.coordinator();
        var table = new Table("GROUP", "COORDINATOR (ID)", "ASSIGNMENT-STRATEGY", "STATE", "#MEMBERS");
        String coordinator = node.host() + ":" + node.port() + "  (" + node.id() + ")";
        table.add(
                group.groupId(),
                coordinator,
                group.assignor(),
                group.state(),
                group.members().size());
        return table;
    }

    /** A partition that is offline or deleted has no end to ask for, and must not hold up the rest of the table. */
    private static List<TopicPartition> withLeaders(Admin admin, Set<TopicPartition> partitions) {
        return admin.describeTopics().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .filter(each -> each.leader().isPresent())
                        .map(each -> new TopicPartition(topic.name(), each.partition())))
                .filter(partitions::contains)
                .toList();
    }

    /** As in {@code orders:0,1;refunds:0}. */
    private static String brief(List<TopicPartition> partitions) {
        var byTopic = new TreeMap<String, List<Integer>>();
        partitions.forEach(each -> byTopic.computeIfAbsent(each.topic(), topic -> new ArrayList<>())
                .add(each.partition()));
        return byTopic.entrySet().stream()
                .map(topic -> topic.getKey() + ":" + Numbers.join(topic.getValue()))
                .collect(joining(";"));
    }
}
