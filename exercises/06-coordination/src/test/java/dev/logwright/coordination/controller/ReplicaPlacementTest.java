package dev.logwright.coordination.controller;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ReplicaPlacementTest {
    @Test
    void amongEqualsTheOrderOfTheListDecides() {
        assertThat(choose(2, idle(3, ""), idle(1, ""), idle(2, ""))).containsExactly(3, 1);
    }

    @Test
    void theLeaderIsTheBrokerThatLeadsLeastOfThisTopic() {
        assertThat(choose(1, load(1, 1, 1, 1, 1), load(2, 0, 5, 50, 90))).containsExactly(2);
    }

    @Test
    void tiesForLeaderGoByTheOtherCountsInTurn() {
        assertThat(choose(1, load(1, 0, 2, 0, 2), load(2, 0, 1, 9, 20)))
                .as("topicReplicas")
                .containsExactly(2);
        assertThat(choose(1, load(1, 0, 0, 2, 2), load(2, 0, 0, 1, 20)))
                .as("allLeaders")
                .containsExactly(2);
        assertThat(choose(1, load(1, 0, 0, 1, 3), load(2, 0, 0, 1, 2)))
                .as("allReplicas")
                .containsExactly(2);
    }

    @Test
    void followersGoByTheirOwnCountsInTurn() {
        assertThat(choose(2, idle(1, ""), load(2, 2, 3, 1, 3), load(3, 1, 2, 9, 20)))
                .as("topicReplicas")
                .containsExactly(1, 3);
        assertThat(choose(2, idle(1, ""), load(2, 0, 1, 0, 1), load(3, 1, 1, 9, 20)))
                .as("the most topicLeaders")
                .containsExactly(1, 3);
        assertThat(choose(2, idle(1, ""), load(2, 0, 0, 1, 9), load(3, 0, 0, 5, 8)))
                .as("allReplicas")
                .containsExactly(1, 3);
    }

    @Test
    void anotherRackMattersMoreThanLoad() {
        assertThat(choose(2, idle(1, "east"), idle(2, "east"), new BrokerLoad(3, "west", 9, 9, 9, 9)))
                .containsExactly(1, 3);
    }

    @Test
    void everyRackGetsOneBeforeAnyGetsTwo() {
        assertThat(choose(3, idle(1, "a"), idle(2, "a"), idle(3, "b"), idle(4, "b"), idle(5, "c")))
                .containsExactly(1, 3, 5);
    }

    @Test
    void andTwoBeforeAnyGetsThree() {
        assertThat(choose(4, idle(1, "a"), idle(2, "a"), idle(3, "a"), idle(4, "b"), idle(5, "b")))
                .containsExactly(1, 4, 2, 5);
    }

    @Test
    void aRackWithNoBrokerLeftIsPassedOver() {
        assertThat(choose(4, idle(1, "a"), idle(2, "a"), idle(3, "a"), idle(4, "b")))
                .containsExactly(1, 4, 2, 3);
    }

    @Property
    void aTopicIsSpreadOverBrokersAndRacks(
            @ForAll @Size(min = 1, max = 7) List<@IntRange(max = 2) Integer> racks,
            @ForAll @IntRange(min = 1, max = 7) int wanted,
            @ForAll @IntRange(min = 1, max = 15) int partitions) {
        int replicationFactor = Math.min(wanted, racks.size());
        var leaders = new int[racks.size()];
        var replicas = new int[racks.size()];
        for (int partition = 0; partition < partitions; partition++) {
            List<BrokerLoad> loads = IntStream.range(0, racks.size())
                    .mapToObj(id -> new BrokerLoad(id, "rack" + racks.get(id), leaders[id], replicas[id], 0, 0))
                    .toList();

            List<Integer> chosen = ReplicaPlacement.choose(loads, replicationFactor);

            assertThat(chosen)
                    .as("each replica has a broker of its own")
                    .hasSize(replicationFactor)
                    .doesNotHaveDuplicates();
            assertThat(chosen.stream().map(racks::get).distinct().count())
                    .as("the racks that %s are in", chosen)
                    .isEqualTo(Math.min(
                            replicationFactor, racks.stream().distinct().count()));
            leaders[chosen.get(0)]++;
            chosen.forEach(id -> replicas[id]++);
            assertEven("leaders", leaders);
            if (racks.stream().distinct().count() == 1) {
                assertEven("replicas", replicas);
            }
        }
    }

    private static void assertEven(String what, int[] counts) {
        var range = IntStream.of(counts).summaryStatistics();
        assertThat(range.getMax() - range.getMin())
                .as("the spread of %s: %s", what, Arrays.toString(counts))
                .isLessThanOrEqualTo(1);
    }

    private static List<Integer> choose(int replicationFactor, BrokerLoad... brokers) {
        return ReplicaPlacement.choose(List.of(brokers), replicationFactor);
    }

    private static BrokerLoad idle(int id, String rack) {
        return new BrokerLoad(id, rack, 0, 0, 0, 0);
    }

    private static BrokerLoad load(int id, int topicLeaders, int topicReplicas, int allLeaders, int allReplicas) {
        return new BrokerLoad(id, "", topicLeaders, topicReplicas, allLeaders, allReplicas);
    }
}
