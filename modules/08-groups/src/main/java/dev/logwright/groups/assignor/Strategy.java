package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** The assignors, under the names by which a group's members agree on one. */
public enum Strategy {
    RANGE("range", new RangeAssignor()),
    ROUND_ROBIN("roundrobin", new RoundRobinAssignor()),
    COOPERATIVE_STICKY("cooperative-sticky", new CooperativeStickyAssignor());

    private final String protocol;

    @SuppressWarnings("ImmutableEnumChecker") // An assignor has no state.
    private final Assignor assignor;

    Strategy(String protocol, Assignor assignor) {
        this.protocol = protocol;
        this.assignor = assignor;
    }

    /** Finds a strategy by its name on the wire, or by the class that Kafka's client would be configured with. */
    public static Optional<Strategy> named(String name) {
        String type = name.replaceFirst("^org\\.apache\\.kafka\\.clients\\.consumer\\.", "");
        return Arrays.stream(values())
                .filter(each -> each.protocol.equals(name)
                        || each.assignor.getClass().getSimpleName().equals(type))
                .findFirst();
    }

    public String protocol() {
        return protocol;
    }

    /** Whether it is safe for members to keep their partitions while they join. */
    public boolean isCooperative() {
        return this == COOPERATIVE_STICKY;
    }

    /**
     * Runs the assignor. A member that was away may claim a partition that has been given to another since, so of two
     * claims only the one from the later generation counts.
     *
     * @param members their subscriptions by their ids, in the order that settles ties
     */
    public Map<String, List<TopicPartition>> assign(
            Map<String, Subscription> members, SortedMap<String, Integer> partitionCounts) {
        var owners = new TreeMap<TopicPartition, String>();
        members.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.comparingInt(Subscription::generation)))
                .forEach(member -> member.getValue().owned().forEach(each -> owners.put(each, member.getKey())));
        var assignees = new LinkedHashMap<String, Assignee>();
        members.forEach((id, subscription) -> {
            List<TopicPartition> owned = subscription.owned().stream()
                    .filter(partition -> id.equals(owners.get(partition)))
                    .distinct()
                    .toList();
            assignees.put(id, new Assignee(id, new TreeSet<>(subscription.topics()), owned));
        });
        return assignor.assign(List.copyOf(assignees.values()), partitionCounts);
    }
}
