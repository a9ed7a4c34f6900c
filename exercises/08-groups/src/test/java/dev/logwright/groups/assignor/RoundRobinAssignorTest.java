package dev.logwright.groups.assignor;

import static dev.logwright.groups.assignor.Flock.member;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RoundRobinAssignorTest {
    @Test
    void partitionsAreDealtInTurn() {
        expect("zed: a-0 a-2 a-4; ann: a-1 a-3", Flock.of("a=5", member("zed", "a"), member("ann", "a")));
    }

    @Test
    void aMemberTooManyGetsAnEmptyEntry() {
        expect("ann: a-0; bob:", Flock.of("a=1", member("ann", "a"), member("bob", "a")));
    }

    @Test
    void theDealGoesOnFromOneTopicToTheNext() {
        expect("ann: a-0 c-0; bob: b-0", Flock.of("a=1 b=1 c=1", member("ann", "a b c"), member("bob", "a b c")));
    }

    @Test
    void aMemberThatDoesNotSubscribeMissesItsTurn() {
        expect(
                "ann: a-0 a-3 b-1; bob: a-1; cy: a-2 b-0 b-2",
                Flock.of("a=4 b=3", member("ann", "a b"), member("bob", "a"), member("cy", "a b")));
    }

    @Test
    void aTopicThatIsMissingOrUnwantedUsesUpNoTurn() {
        expect("ann: b-0; bob: d-0", Flock.of("a=1 b=1 d=1", member("ann", "b c d"), member("bob", "b c d")));
    }

    @Property
    void everyPartitionHasExactlyOneOwner(@ForAll("groups") Flock group) {
        group.checkComplete(group.assignedBy(new RoundRobinAssignor()));
    }

    @Property
    void equalSubscriptionsAreBalanced(@ForAll("equalGroups") Flock group) {
        Flock.checkBalanced(group.assignedBy(new RoundRobinAssignor()));
    }

    @Property
    void eachPartitionGoesToTheFirstSubscriberAfterTheLastTaker(@ForAll("groups") Flock group) {
        Map<String, List<TopicPartition>> shares = group.assignedBy(new RoundRobinAssignor());

        var circle = new ArrayList<>(group.ids());
        for (TopicPartition partition : group.wanted()) {
            String next = circle.stream()
                    .filter(group.subscribers(partition.topic())::contains)
                    .findFirst()
                    .orElseThrow();
            assertThat(shares.get(next)).as("it is the turn of %s", next).contains(partition);
            Collections.rotate(circle, -(circle.indexOf(next) + 1));
        }
    }

    @Provide
    Arbitrary<Flock> groups() {
        return Flock.anyWithOwners(false);
    }

    @Provide
    Arbitrary<Flock> equalGroups() {
        return Flock.any(true);
    }

    private static void expect(String shares, Flock group) {
        assertThat(group.show(group.assignedBy(new RoundRobinAssignor())))
                .as("%s", group)
                .isEqualTo(shares);
    }
}
