package dev.logwright.coordination.controller;

import static dev.logwright.coordination.controller.Reassignment.aim;
import static dev.logwright.coordination.controller.Reassignment.finish;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.znode.PartitionState.Move;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ReassignmentTest {
    /** On brokers 1 and 2, both in sync. Broker 1 leads, in epoch 5, and two must be in sync to commit. */
    private static final PartitionState AT_REST = new PartitionState(ids(1, 2), null, 1, 5, ids(1, 2), ids(), ids(), 2);

    @Test
    void aMoveBeginsByAddingAndTakesNothingAway() {
        assertThat(aim(AT_REST, ids(3, 2)))
                .isEqualTo(AT_REST.withReplicas(ids(3, 2, 1), new Move(ids(1, 2), ids(3, 2))));
    }

    @Test
    void onlyAddingOrOnlyRemovingIsAMoveToo() {
        assertThat(aim(AT_REST, ids(1, 2, 3)).move()).isEqualTo(new Move(ids(1, 2), ids(1, 2, 3)));
        assertThat(aim(AT_REST, ids(2)).move()).isEqualTo(new Move(ids(1, 2), ids(2)));
    }

    @Test
    void theSameBrokersInAnyOrderNeedNoMove() {
        assertThat(aim(AT_REST, ids(1, 2))).isEqualTo(AT_REST);
        assertThat(aim(AT_REST, ids(2, 1))).isEqualTo(AT_REST.withReplicas(ids(2, 1), null));
    }

    @Test
    void aReplicaThatTheMoveIsFromStaysEvenIfItIsBehind() {
        assertThat(aim(AT_REST.withIsr(ids(1)), ids(1, 3)).replicas()).containsExactly(1, 3, 2);
    }

    @Test
    void aRedirectedMoveRemembersWhereItBeganAndDropsANewcomerThatHasNothing() {
        PartitionState redirected = aim(aim(AT_REST, ids(3, 2)), ids(4, 2));

        assertThat(redirected).isEqualTo(AT_REST.withReplicas(ids(4, 2, 1), new Move(ids(1, 2), ids(4, 2))));
    }

    @Test
    void goingBackCancelsTheMove() {
        assertThat(aim(aim(AT_REST, ids(3, 4)), ids(1, 2))).isEqualTo(AT_REST);
    }

    @Test
    void aNewcomerThatThePartitionCountsOnOutlastsACancellation() {
        PartitionState moving = aim(AT_REST, ids(3, 4)).withIsr(ids(1));

        for (PartitionState state : List.of(moving.withIsr(ids(1, 3)), moving.withReserves(ids(3), ids()))) {
            assertThat(aim(state, ids(1, 2)))
                    .isEqualTo(state.withReplicas(ids(1, 2, 3), new Move(ids(1, 2), ids(1, 2))));
        }
    }

    @Test
    void withoutAMoveThereIsNothingToFinish() {
        assertThat(finish(AT_REST)).isEqualTo(AT_REST);
    }

    @Test
    void aMoveWaitsForEveryReplicaThatItAdds() {
        PartitionState moving = aim(AT_REST, ids(2, 3, 4)).withIsr(ids(1, 2, 3));

        assertThat(finish(moving)).as("4 is not in sync").isEqualTo(moving);
    }

    @Test
    void aMoveWaitsUntilThoseThatStayAreEnoughToCommit() {
        PartitionState moving = aim(AT_REST, ids(2, 3)).withIsr(ids(1, 3));

        assertThat(finish(moving)).as("without 1, only 3 would be in sync").isEqualTo(moving);
    }

    @Test
    void aMoveDoesNotWaitForAnOldReplicaThatItCanDoWithout() {
        PartitionState done = finish(aim(AT_REST, ids(2, 3, 4)).withIsr(ids(1, 4, 3)));

        assertThat(done.move()).isNull();
        assertThat(done.replicas()).containsExactly(2, 3, 4);
        assertThat(done.isr()).containsExactlyInAnyOrder(3, 4);
        assertThat(done.leader()).as("the first that is in sync").isEqualTo(3);
        assertThat(done.leaderEpoch()).isEqualTo(6);
    }

    @Test
    void aLeaderThatStaysKeepsItsPlace() {
        PartitionState done = finish(aim(AT_REST, ids(3, 1)).withIsr(ids(1, 2, 3)));

        assertThat(done.replicas()).containsExactly(3, 1);
        assertThat(done.leader()).isEqualTo(1);
        assertThat(done.leaderEpoch()).isEqualTo(5);
    }

    @Property
    void howeverOftenItIsRedirectedAPartitionStaysAbleToCommitAndArrives(
            @ForAll("targets") List<List<Integer>> targets, @ForAll List<Boolean> catchingUp) {
        PartitionState state = AT_REST;
        var luck = catchingUp.iterator();
        for (List<Integer> target : targets) {
            state = aim(state, target);
            assertThat(aim(state, target)).as("aiming twice is aiming once").isEqualTo(state);
            for (int replica : target) {
                if (luck.hasNext() && luck.next()) {
                    state = state.withIsr(Ids.plus(state.isr(), List.of(replica)));
                }
            }
            state = finish(state);
            assertThat(state.isr())
                    .as("the in-sync set of %s", state)
                    .hasSizeGreaterThanOrEqualTo(2)
                    .isSubsetOf(state.replicas())
                    .contains(state.leader());
        }

        state = finish(state.withIsr(state.replicas()));

        assertThat(state.replicas()).as("once all have caught up").isEqualTo(targets.get(targets.size() - 1));
        assertThat(state.move()).isNull();
    }

    @Provide
    Arbitrary<List<List<Integer>>> targets() {
        return Arbitraries.integers()
                .between(1, 5)
                .list()
                .uniqueElements()
                .ofMinSize(2)
                .ofMaxSize(3)
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    private static List<Integer> ids(Integer... brokers) {
        return List.of(brokers);
    }
}
