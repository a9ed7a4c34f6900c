package dev.logwright.pubsub;

import static dev.logwright.pubsub.Fixtures.assertOutOfRange;
import static dev.logwright.pubsub.Fixtures.assertThrown;
import static dev.logwright.pubsub.Fixtures.message;
import static dev.logwright.pubsub.Fixtures.topicOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** No test expects a particular member to own a particular partition: any even sharing passes. */
class ConsumerGroupTest {
    private Topic topic;

    @Test
    void aLoneMemberOwnsEveryPartition() {
        givenATopic(3, 0);

        assertThat(groupOf("x").partitionsOf("x"))
                .as("the only member's partitions, ascending")
                .isEqualTo(List.of(0, 1, 2));
    }

    @Test
    void partitionsAreSharedEvenly() {
        givenATopic(5, 0);

        assertEvenlyShared(groupOf("x", "y", "z"), List.of("x", "y", "z"));
    }

    @Test
    void membersBeyondThePartitionCountAreIdle() {
        givenATopic(2, 1);
        var group = groupOf("x", "y", "z");

        assertEvenlyShared(group, List.of("x", "y", "z"));
        assertThat(List.of(
                        group.poll("x", 9).size(),
                        group.poll("y", 9).size(),
                        group.poll("z", 9).size()))
                .as("how many messages each of three members gets from two partitions that hold one each")
                .containsExactlyInAnyOrder(1, 1, 0);
    }

    @Test
    void aPollTakesUpToTheLimitFromEachPartition() {
        givenATopic(2, 3);
        var group = groupOf("x");

        assertThat(poll(group, "x", 2))
                .as("the first poll, of at most 2 for each partition")
                .isEqualTo("[p0:0, p0:1, p1:0, p1:1]");
        assertThat(poll(group, "x", 2))
                .as("the second poll carries on from the first")
                .isEqualTo("[p0:2, p1:2]");
    }

    @Test
    void everyGroupGetsEveryMessage() {
        givenATopic(2, 1);
        var billing = groupOf("x");
        var shipping = groupOf("x");
        billing.poll("x", 9);

        assertThat(poll(shipping, "x", 9))
                .as("what one group has read is still there for another")
                .isEqualTo("[p0:0, p1:0]");
    }

    @Test
    void aNewOwnerCarriesOnWhereTheLastOneStopped() {
        givenATopic(1, 3);
        var group = groupOf("x");
        group.poll("x", 2);
        group.leave("x");
        group.join("y");

        assertThat(poll(group, "y", 9))
                .as("x read offsets 0 and 1 and left; the position belongs to the group")
                .isEqualTo("[p0:2]");
    }

    @Test
    void joiningTwiceOrLeavingTwiceChangesNothing() {
        givenATopic(4, 0);
        var group = groupOf("x", "y", "z");
        group.leave("z");
        var before = List.copyOf(group.partitionsOf("x"));
        group.join("x");
        group.leave("z");

        assertThat(group.partitionsOf("x"))
                .as("x's partitions after it joined again")
                .isEqualTo(before);
        assertEvenlyShared(group, List.of("x", "y"));
    }

    @Test
    void onlyMembersAreServed() {
        givenATopic(1, 1);
        var group = groupOf("x", "y");
        group.leave("y");

        assertThrown(IllegalArgumentException.class, "partitionsOf for a stranger", () -> group.partitionsOf("z"));
        assertThrown(IllegalArgumentException.class, "a poll by a member that has left", () -> group.poll("y", 1));
    }

    @Test
    void aNewGroupStartsAtTheOldestMessagesKept() {
        givenATopic(2, 2);
        topic.partition(1).deleteBefore(1);

        assertThat(poll(groupOf("x"), "x", 9))
                .as("partition 0 starts at 0, and partition 1 at 1")
                .isEqualTo("[p0:0, p0:1, p1:1]");
    }

    @Test
    void aFailedPollLosesNothing() {
        // In whichever order a solution visits the partitions, the healthy one is at risk in one of the two cases.
        for (int overtaken = 0; overtaken < 2; overtaken++) {
            givenATopic(2, 1);
            var group = groupOf("x");
            topic.partition(overtaken).deleteBefore(1);
            assertOutOfRange("a poll after an unread message was deleted", () -> group.poll("x", 9));

            group.join("y");
            int healthy = 1 - overtaken;
            assertThat(poll(group, group.partitionsOf("x").contains(healthy) ? "x" : "y", 9))
                    .as("a poll that throws returns no messages, so it must not move past those of a healthy partition")
                    .isEqualTo("[p" + healthy + ":0]");
        }
    }

    enum Action {
        JOINS,
        LEAVES,
        POLLS
    }

    record Step(String member, Action action) {
        @Override
        public String toString() {
            return member + " " + action;
        }
    }

    @Provide
    Arbitrary<List<Step>> steps() {
        return Combinators.combine(Arbitraries.of("w", "x", "y", "z"), Arbitraries.of(Action.class))
                .as(Step::new)
                .list()
                .ofMaxSize(40);
    }

    @Property(tries = 300)
    void theGroupReadsEachPartitionOnceAndInOrderWhoeverComesAndGoes(
            @ForAll @IntRange(min = 1, max = 7) int partitionCount, @ForAll("steps") List<Step> steps) {
        givenATopic(partitionCount, 0);
        var group = groupOf();
        Set<String> members = new TreeSet<>();
        long[] next = new long[partitionCount];
        for (Step step : steps) {
            appendToEach();
            if (step.action() == Action.JOINS) {
                group.join(step.member());
                members.add(step.member());
            } else if (step.action() == Action.LEAVES) {
                group.leave(step.member());
                members.remove(step.member());
            } else if (members.contains(step.member())) {
                List<Integer> owned = List.copyOf(group.partitionsOf(step.member()));
                List<String> expected = new ArrayList<>();
                for (int partition : owned) {
                    LongStream.range(next[partition], topic.partition(partition).endOffset())
                            .limit(2)
                            .forEach(offset -> expected.add("p" + partition + ":" + next[partition]++));
                }
                assertThat(poll(group, step.member(), 2))
                        .as("%s owns %s, and gets the group's next two messages from each", step.member(), owned)
                        .isEqualTo(expected.toString());
                assertThat(group.partitionsOf(step.member()))
                        .as("polling changes no ownership")
                        .isEqualTo(owned);
            }
            if (!members.isEmpty()) {
                assertEvenlyShared(group, members);
            }
        }
    }

    private void givenATopic(int partitionCount, int messagesEach) {
        topic = topicOf(partitionCount);
        for (int i = 0; i < messagesEach; i++) {
            appendToEach();
        }
    }

    /** Each message says where it is: {@code p1:0} is at offset 0 of partition 1. */
    private void appendToEach() {
        for (int partition = 0; partition < topic.partitionCount(); partition++) {
            MemoryLog log = topic.partition(partition);
            log.append(message("p" + partition + ":" + log.endOffset()));
        }
    }

    private ConsumerGroup groupOf(String... members) {
        var group = new ConsumerGroup(topic);
        List.of(members).forEach(group::join);
        return group;
    }

    /** Polls, and lists the result by partition. The sort is stable, so a wrong order within a partition still shows. */
    private static String poll(ConsumerGroup group, String member, int maxPerPartition) {
        List<TopicEntry> entries = new ArrayList<>(group.poll(member, maxPerPartition));
        entries.sort(Comparator.comparingInt(TopicEntry::partition));
        for (TopicEntry entry : entries) {
            assertThat("p" + entry.partition() + ":" + entry.offset())
                    .as("an entry gives the partition and offset of its message")
                    .isEqualTo(entry.message().value());
        }
        return entries.stream().map(entry -> entry.message().value()).toList().toString();
    }

    private void assertEvenlyShared(ConsumerGroup group, Collection<String> members) {
        List<List<Integer>> shares = members.stream().map(group::partitionsOf).toList();
        var sizes = shares.stream().mapToInt(List::size).summaryStatistics();

        assertThat(shares.stream().flatMap(List::stream).sorted().toList())
                .as("each partition has exactly one owner; %s own %s", members, shares)
                .isEqualTo(IntStream.range(0, topic.partitionCount()).boxed().toList());
        assertThat(sizes.getMax() - sizes.getMin())
                .as("the largest share exceeds the smallest by at most one; %s own %s", members, shares)
                .isLessThanOrEqualTo(1);
        shares.forEach(share -> assertThat(share)
                .as("a member's partitions are in ascending order")
                .isSorted());
    }
}
