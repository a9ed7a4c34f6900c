package dev.logwright.groups.assignor;

import static dev.logwright.groups.assignor.Flock.member;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RangeAssignorTest {
    @Test
    void eachMemberGetsARunOfPartitions() {
        expect("ann: a-0 a-1; bob: a-2 a-3", Flock.of("a=4", member("ann", "a"), member("bob", "a")));
    }

    @Test
    void theFirstMembersGetOneMoreEach() {
        expect(
                "ann: a-0 a-1 a-2; bob: a-3 a-4 a-5; cy: a-6 a-7",
                Flock.of("a=8", member("ann", "a"), member("bob", "a"), member("cy", "a")));
    }

    @Test
    void aMemberTooManyGetsAnEmptyEntry() {
        expect("ann: a-0; bob:", Flock.of("a=1", member("ann", "a"), member("bob", "a")));
    }

    @Test
    void theMembersComeInTheOrderGiven() {
        expect("zed: a-0 a-1; ann: a-2", Flock.of("a=3", member("zed", "a"), member("ann", "a")));
    }

    @Test
    void eachTopicIsCutAmongItsOwnSubscribers() {
        expect(
                "ann: a-0 a-1 b-0; bob: a-2 a-3; cy: a-4 b-1",
                Flock.of("a=5 b=2", member("ann", "a b"), member("bob", "a"), member("cy", "a b")));
    }

    @Test
    void aTopicThatIsMissingOrUnwantedGoesToNobody() {
        expect("ann: b-0; bob:", Flock.of("a=2 b=1", member("ann", "b"), member("bob", "c")));
    }

    @Property
    void everyPartitionHasExactlyOneOwner(@ForAll("groups") Flock group) {
        group.checkComplete(group.assignedBy(new RangeAssignor()));
    }

    @Property
    void everyTopicIsCutIntoRunsThatDifferByAtMostOne(@ForAll("groups") Flock group) {
        Map<String, List<TopicPartition>> shares = group.assignedBy(new RangeAssignor());

        group.partitionCounts().forEach((topic, count) -> {
            var numbers = new ArrayList<Integer>();
            var lengths = new ArrayList<Integer>();
            for (String id : group.subscribers(topic)) {
                List<Integer> run = shares.get(id).stream()
                        .filter(each -> each.topic().equals(topic))
                        .map(TopicPartition::partition)
                        .sorted()
                        .toList();
                numbers.addAll(run);
                lengths.add(0, run.size());
            }
            assertThat(numbers)
                    .as("the runs of %s follow each other in the members' order", topic)
                    .isSorted();
            assertThat(lengths)
                    .as("the runs of %s, from last to first, grow by at most one in all", topic)
                    .isSorted()
                    .allMatch(length -> length - lengths.get(0) <= 1);
        });
    }

    @Provide
    Arbitrary<Flock> groups() {
        return Flock.anyWithOwners(false);
    }

    private static void expect(String shares, Flock group) {
        assertThat(group.show(group.assignedBy(new RangeAssignor())))
                .as("%s", group)
                .isEqualTo(shares);
    }
}
