package dev.logwright.groups.assignor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** The members of a group and the topics that exist: what an assignor is given. */
record Flock(List<Assignee> members, SortedMap<String, Integer> partitionCounts) {
    private static final List<String> TOPICS = List.of("a", "b", "c", "d");

    /** The ids are not in alphabetical order, because it is the order of the list that counts. */
    private static final List<String> IDS = List.of("ann", "zed", "bob", "eve", "cy", "dee");

    /** Takes topics as in {@code "a=3 b=2"}. */
    static Flock of(String topics, Assignee... members) {
        var counts = new TreeMap<String, Integer>();
        words(topics).forEach(word -> counts.put(word.split("=", 2)[0], Integer.valueOf(word.split("=", 2)[1])));
        return new Flock(List.of(members), counts);
    }

    /** Takes topics as in {@code "a b"}. */
    static Assignee member(String id, String topics) {
        return member(id, topics, "");
    }

    /** Takes partitions as in {@code "a-0 b-1"}. */
    static Assignee member(String id, String topics, String owned) {
        List<TopicPartition> partitions = words(owned).stream()
                .map(word -> new TopicPartition(word.split("-", 2)[0], Integer.parseInt(word.split("-", 2)[1])))
                .toList();
        return new Assignee(id, new TreeSet<>(words(topics)), partitions);
    }

    /** Groups whose members own nothing. */
    static Arbitrary<Flock> any(boolean equalSubscriptions) {
        Arbitrary<List<Set<String>>> subscriptions =
                Arbitraries.subsetOf(TOPICS).list().ofMinSize(1).ofMaxSize(IDS.size());
        Arbitrary<Map<String, Integer>> counts = Arbitraries.maps(
                        Arbitraries.of(TOPICS), Arbitraries.integers().between(1, 9))
                .ofMaxSize(TOPICS.size());
        return Combinators.combine(subscriptions, counts)
                .as((topics, existing) -> new Flock(
                        IntStream.range(0, topics.size())
                                .mapToObj(i -> new Assignee(
                                        IDS.get(i), new TreeSet<>(topics.get(equalSubscriptions ? 0 : i)), List.of()))
                                .toList(),
                        new TreeMap<>(existing)));
    }

    /** Groups in which any member may own any partition, even one that is gone. */
    static Arbitrary<Flock> anyWithOwners(boolean equalSubscriptions) {
        Arbitrary<TopicPartition> partition = Combinators.combine(
                        Arbitraries.of(TOPICS), Arbitraries.integers().between(0, 9))
                .as(TopicPartition::new);
        return any(equalSubscriptions)
                .flatMap(flock -> Arbitraries.maps(partition, Arbitraries.of(flock.ids()))
                        .ofMaxSize(30)
                        .map(owners -> {
                            var shares = new TreeMap<String, List<TopicPartition>>();
                            flock.ids().forEach(id -> shares.put(id, new ArrayList<>()));
                            new TreeMap<>(owners)
                                    .forEach((each, id) -> shares.get(id).add(each));
                            return flock.owning(shares);
                        }));
    }

    /** Returns the shares as in {@code "ann: a-0 a-1; bob:"}. */
    String show(Map<String, List<TopicPartition>> shares) {
        return ids().stream()
                .map(id -> id + ":"
                        + shares.get(id).stream()
                                .sorted()
                                .map(each -> " " + each)
                                .collect(Collectors.joining()))
                .collect(Collectors.joining("; "));
    }

    /** Runs the assignor, and checks what holds for every assignor in every round. */
    Map<String, List<TopicPartition>> assignedBy(Assignor assignor) {
        Map<String, List<TopicPartition>> shares =
                assignor.assign(members, Collections.unmodifiableSortedMap(partitionCounts));
        assertThat(shares)
                .as("every member has an entry, even if it gets nothing")
                .containsOnlyKeys(ids());
        assertThat(all(shares)).as("no partition has two owners").doesNotHaveDuplicates();
        for (Assignee member : members) {
            assertThat(shares.get(member.id()))
                    .as("%s gets only partitions that exist, of topics to which it subscribes", member.id())
                    .allMatch(each -> member.topics().contains(each.topic()) && wanted().contains(each));
        }
        return shares;
    }

    void checkComplete(Map<String, List<TopicPartition>> shares) {
        assertThat(all(shares))
                .as("every partition of a subscribed topic has exactly one owner")
                .containsExactlyInAnyOrderElementsOf(wanted());
    }

    static void checkBalanced(Map<String, List<TopicPartition>> shares) {
        List<Integer> sizes = shares.values().stream().map(List::size).toList();
        assertThat(Collections.max(sizes) - Collections.min(sizes))
                .as("with equal subscriptions, no member has two more than another: %s", shares)
                .isLessThanOrEqualTo(1);
    }

    /** The same group, with each member owning its share. */
    Flock owning(Map<String, List<TopicPartition>> shares) {
        return new Flock(
                members.stream()
                        .map(each -> new Assignee(each.id(), each.topics(), List.copyOf(shares.get(each.id()))))
                        .toList(),
                partitionCounts);
    }

    /** The partitions that exist and have a subscriber, in order. */
    List<TopicPartition> wanted() {
        return partitionCounts.keySet().stream()
                .filter(topic -> !subscribers(topic).isEmpty())
                .flatMap(topic ->
                        IntStream.range(0, partitionCounts.get(topic)).mapToObj(i -> new TopicPartition(topic, i)))
                .toList();
    }

    List<String> subscribers(String topic) {
        return members.stream()
                .filter(each -> each.topics().contains(topic))
                .map(Assignee::id)
                .toList();
    }

    List<String> ids() {
        return members.stream().map(Assignee::id).toList();
    }

    static List<TopicPartition> all(Map<String, List<TopicPartition>> shares) {
        return shares.values().stream().flatMap(List::stream).toList();
    }

    @Override
    public String toString() {
        return "partition counts " + partitionCounts
                + members.stream()
                        .map(each -> "; " + each.id() + " subscribes to " + each.topics()
                                + (each.owned().isEmpty() ? "" : " and owns " + each.owned()))
                        .collect(Collectors.joining());
    }

    private static List<String> words(String text) {
        return Arrays.stream(text.split(" ")).filter(word -> !word.isEmpty()).toList();
    }
}
