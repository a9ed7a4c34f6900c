package dev.logwright.groups.assignor;

import static dev.logwright.groups.assignor.Flock.member;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CooperativeStickyAssignorTest {
    @Test
    void aNewGroupIsBalancedInOneRound() {
        Flock group = Flock.of("a=3 b=4", member("ann", "a b"), member("bob", "a b"), member("cy", "a b"));

        group.checkComplete(round(group));
        Flock.checkBalanced(round(group));
    }

    @Test
    void aBalancedGroupIsLeftAlone() {
        Flock group = Flock.of("t=3", member("ann", "t", "t-1"), member("bob", "t", "t-0 t-2"));

        assertThat(group.show(round(group))).as("nothing needs to move").isEqualTo("ann: t-1; bob: t-0 t-2");
    }

    @Test
    void aNewMemberGetsItsPartitionsInTheSecondRound() {
        Flock group = Flock.of(
                "t=6", member("ann", "t", "t-0 t-1 t-2 t-3"), member("bob", "t", "t-4 t-5"), member("cy", "t"));

        Map<String, List<TopicPartition>> first = round(group);
        assertThat(sizes(group, first))
                .as("Ann gives up two, which nobody gets yet")
                .containsExactly(2, 2, 0);
        assertThat(sizes(group, round(group.owning(first))))
                .as("now Cy gets them")
                .containsExactly(2, 2, 2);
    }

    @Test
    void thePartitionsOfAMemberThatHasLeftAreSharedOutAtOnce() {
        Flock group = Flock.of("t=6", member("ann", "t", "t-0 t-1 t-2"), member("bob", "t"));

        assertThat(group.show(round(group)))
                .as("ownerless partitions fill the gap, so Ann loses nothing")
                .isEqualTo("ann: t-0 t-1 t-2; bob: t-3 t-4 t-5");
    }

    @Test
    void theOddPartitionStaysWithAMemberThatHasIt() {
        Flock group = Flock.of("t=4", member("ann", "t"), member("bob", "t"), member("cy", "t", "t-0 t-1 t-2 t-3"));

        assertThat(sizes(group, round(group))).as("one member may keep two").containsExactly(0, 0, 2);
    }

    @Test
    void aDeletedPartitionIsNotKept() {
        Flock group = Flock.of("t=1", member("ann", "t u", "t-0 t-1 u-0"));

        assertThat(group.show(round(group))).isEqualTo("ann: t-0");
    }

    @Test
    void aPartitionThatItsOwnerNoLongerWantsMustStillBeGivenUpFirst() {
        Flock group = Flock.of("t=1", member("ann", "u", "t-0"), member("bob", "t"));

        assertThat(group.show(round(group))).as("Ann is still reading t-0").isEqualTo("ann:; bob:");
    }

    @Property
    void theRoundsEndWithExactlyOneOwnerForEveryPartition(@ForAll("groups") Flock start) {
        Flock group = start;
        Map<String, List<TopicPartition>> shares = round(group);
        for (int round = 1; round < 10 && !taken(group, shares).isEmpty(); round++) {
            group = group.owning(shares);
            shares = round(group);
        }

        assertThat(taken(group, shares))
                .as("the tenth round takes nothing from anyone")
                .isEmpty();
        group.checkComplete(shares);
    }

    @Property
    void equalSubscriptionsAreBalancedAfterTwoRounds(@ForAll("equalGroups") Flock start) {
        Flock group = start.owning(round(start));
        Map<String, List<TopicPartition>> shares = round(group);

        assertThat(taken(group, shares))
                .as("the second round takes nothing from anyone")
                .isEmpty();
        group.checkComplete(shares);
        Flock.checkBalanced(shares);
    }

    @Property
    void noMorePartitionsMoveThanBalanceRequires(@ForAll("equalGroups") Flock group) {
        List<TopicPartition> wanted = group.wanted();
        List<Long> largestFirst = group.members().stream()
                .map(member -> member.owned().stream().filter(wanted::contains).count())
                .sorted(Comparator.reverseOrder())
                .toList();
        // Every balanced result has the same share sizes, and the larger sizes are best spent on those who own most.
        int fewest = 0;
        for (int i = 0; i < largestFirst.size(); i++) {
            int share = wanted.size() / largestFirst.size() + (i < wanted.size() % largestFirst.size() ? 1 : 0);
            fewest += (int) Math.max(0, largestFirst.get(i) - share);
        }

        assertThat(taken(group, round(group)))
                .filteredOn(wanted::contains)
                .as("the partitions taken from their owners are as few as can be")
                .hasSize(fewest);
    }

    @Provide
    Arbitrary<Flock> groups() {
        return Flock.anyWithOwners(false);
    }

    @Provide
    Arbitrary<Flock> equalGroups() {
        return Flock.anyWithOwners(true);
    }

    private static Map<String, List<TopicPartition>> round(Flock group) {
        Map<String, List<TopicPartition>> shares = group.assignedBy(new CooperativeStickyAssignor());
        var ownerless = new ArrayList<>(group.wanted());
        group.members().forEach(member -> ownerless.removeAll(member.owned()));
        assertThat(taken(group, shares))
                .as("a partition that one member owns must not go straight to another")
                .noneMatch(Flock.all(shares)::contains);
        assertThat(ownerless)
                .as("a partition that nobody owns goes to somebody")
                .allMatch(Flock.all(shares)::contains);
        return shares;
    }

    /** What members own, and are not given again. */
    private static List<TopicPartition> taken(Flock group, Map<String, List<TopicPartition>> shares) {
        return group.members().stream()
                .flatMap(member -> member.owned().stream()
                        .filter(each -> !shares.get(member.id()).contains(each)))
                .toList();
    }

    private static List<Integer> sizes(Flock group, Map<String, List<TopicPartition>> shares) {
        return group.ids().stream().map(id -> shares.get(id).size()).toList();
    }
}
