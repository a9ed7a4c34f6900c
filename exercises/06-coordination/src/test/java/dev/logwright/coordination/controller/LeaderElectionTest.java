package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;
import static dev.logwright.coordination.controller.LeaderElection.clean;
import static dev.logwright.coordination.controller.LeaderElection.preferred;
import static dev.logwright.coordination.controller.LeaderElection.unclean;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.znode.PartitionState;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** The replicas are always 3, 1 and 2, in that order of preference. */
class LeaderElectionTest {
    private static final List<Integer> REPLICAS = List.of(3, 1, 2);

    @Test
    void aLeaderThatIsStayingKeepsItsPlace() {
        assertThat(clean(ledBy(2, 3, 1, 2), running(3, 1, 2))).isEqualTo(2);
    }

    @Test
    void aDeadLeaderIsFollowedByTheMostPreferredReplicaThatIsInSync() {
        assertThat(clean(ledBy(2, 1, 2, 3), running(1, 3)))
                .as("the order of the replicas counts")
                .isEqualTo(3);
        assertThat(clean(ledBy(2, 2, 1), running(1, 3))).as("3 is not in sync").isEqualTo(1);
        assertThat(clean(ledBy(2, 3, 1, 2), running(1))).as("3 is not running").isEqualTo(1);
    }

    @Test
    void aCleanElectionWouldRatherHaveNoLeaderThanOneThatIsBehind() {
        assertThat(clean(ledBy(2, 2), running(3, 1))).isEqualTo(NO_LEADER);
    }

    @Test
    void aLeaderThatIsLeavingHandsOverIfItCan() {
        assertThat(clean(ledBy(3, 3, 2), allRunningButLeaving(3))).isEqualTo(2);
    }

    @Test
    void andCarriesOnIfItCannot() {
        assertThat(clean(ledBy(3, 3), allRunningButLeaving(3)))
                .as("nobody else is in sync")
                .isEqualTo(3);
        assertThat(clean(ledBy(2, 3, 2), allRunningButLeaving(3, 2)))
                .as("the other is leaving too")
                .isEqualTo(2);
    }

    @Test
    void aBrokerThatIsLeavingGetsNoNewLeadership() {
        var available = new Availability(List.of(1), List.of(1));

        assertThat(clean(ledBy(3, 3, 1), available)).isEqualTo(NO_LEADER);
        assertThat(unclean(ledBy(3, 3), available)).isEqualTo(NO_LEADER);
    }

    @Test
    void thePreferredReplicaTakesOverOnlyIfItIsFit() {
        assertThat(preferred(ledBy(2, 1, 2, 3), running(3, 1, 2))).isEqualTo(3);
        assertThat(preferred(ledBy(2, 1, 2), running(3, 1, 2)))
                .as("3 is not in sync, and 1 is not the first")
                .isEqualTo(2);
        assertThat(preferred(ledBy(2, 3, 2), allRunningButLeaving(3)))
                .as("3 is leaving")
                .isEqualTo(2);
        assertThat(preferred(ledBy(2, 1, 2), running(3, 1)))
                .as("a dead leader is replaced all the same")
                .isEqualTo(1);
    }

    @Test
    void anUncleanElectionTakesAReplicaThatIsBehindOnlyAsALastResort() {
        assertThat(unclean(ledBy(2, 2), running(1, 3))).isEqualTo(3);
        assertThat(unclean(ledBy(2, 2, 1), running(3, 1))).as("1 is in sync").isEqualTo(1);
        assertThat(unclean(ledBy(2, 2), allRunningButLeaving(2)))
                .as("2 is still running")
                .isEqualTo(2);
        assertThat(unclean(ledBy(NO_LEADER), running())).isEqualTo(NO_LEADER);
    }

    @Property
    void noElectionRisksARecordOrGoesWithoutALeaderNeedlessly(
            @ForAll("some") List<Integer> isr,
            @ForAll("some") List<Integer> running,
            @ForAll("some") List<Integer> stopping) {
        int leader = isr.isEmpty() ? NO_LEADER : isr.get(0);
        PartitionState state = ledBy(leader, isr.toArray(Integer[]::new));
        var available = new Availability(
                running, stopping.stream().filter(running::contains).toList());
        boolean safeOneExists = running.contains(leader) || isr.stream().anyMatch(available::isStaying);

        List<Integer> safe = List.of(clean(state, available), preferred(state, available));

        if (safeOneExists) {
            assertThat(safe)
                    .as("the leader is running and in sync")
                    .isSubsetOf(running)
                    .isSubsetOf(isr);
            assertThat(unclean(state, available))
                    .as("there is no need for an unclean one")
                    .isEqualTo(safe.get(0));
        } else {
            assertThat(safe).as("nobody is fit to lead").containsOnly(NO_LEADER);
            assertThat(unclean(state, available))
                    .as("the first replica that is staying")
                    .isEqualTo(REPLICAS.stream()
                            .filter(available::isStaying)
                            .findFirst()
                            .orElse(NO_LEADER));
        }
    }

    @Provide
    Arbitrary<List<Integer>> some() {
        return Arbitraries.of(REPLICAS).list().uniqueElements().ofMaxSize(3);
    }

    private static PartitionState ledBy(int leader, Integer... isr) {
        return new PartitionState(REPLICAS, null, leader, 5, List.of(isr), List.of(), List.of(), 1);
    }

    private static Availability running(Integer... brokers) {
        return new Availability(List.of(brokers), List.of());
    }

    private static Availability allRunningButLeaving(Integer... leaving) {
        return new Availability(REPLICAS, List.of(leaving));
    }
}
