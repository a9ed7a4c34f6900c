package dev.logwright.cli.tools.reassign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ProposalTest {
    @Property(tries = 200)
    void everyPartitionKeepsItsNumberOfReplicasOnDifferentBrokersAndLeadersAreEven(
            @ForAll @IntRange(min = 1, max = 6) int brokerCount,
            @ForAll @IntRange(min = 1, max = 6) int factor,
            @ForAll @IntRange(min = 1, max = 40) int partitions) {
        List<Integer> brokers =
                IntStream.range(0, brokerCount).map(id -> 10 * id).boxed().toList();
        int replicas = Math.min(factor, brokerCount);

        var plan = Proposal.spread(current(partitions, replicas), brokers, Map.of());

        assertThat(plan.values())
                .hasSize(partitions)
                .allSatisfy(each -> assertThat(each)
                        .hasSize(replicas)
                        .doesNotHaveDuplicates()
                        .isSubsetOf(brokers));
        for (int broker : brokers) {
            assertThat(plan.values().stream()
                            .filter(each -> each.get(0) == broker)
                            .count())
                    .isBetween((long) partitions / brokerCount, (partitions + brokerCount - 1L) / brokerCount);
        }
    }

    @Test
    void oneBrokersPartitionsFallToDifferentOthers() {
        assertThat(Proposal.spread(current(6, 2), List.of(1, 2, 3), Map.of()).values())
                .containsExactly(
                        List.of(1, 2), List.of(2, 3), List.of(3, 1), List.of(1, 3), List.of(2, 1), List.of(3, 2));
    }

    @Property(tries = 200)
    void noRackHasTwoCopiesWhileAnotherHasNone(
            @ForAll @Size(min = 3, max = 7) List<@IntRange(max = 3) Integer> rackOfEach) {
        List<Integer> brokers = IntStream.range(0, rackOfEach.size()).boxed().toList();
        var racks = new TreeMap<Integer, String>();
        brokers.forEach(broker -> racks.put(broker, "rack-" + rackOfEach.get(broker)));
        long possible = Math.min(3, rackOfEach.stream().distinct().count());

        assertThat(Proposal.spread(current(20, 3), brokers, racks).values())
                .allSatisfy(each -> assertThat(
                                each.stream().map(racks::get).distinct().count())
                        .isEqualTo(possible));
    }

    @Test
    void followersAreEvenAcrossRacksOfEqualSize() {
        var plan = Proposal.spread(current(4, 2), List.of(1, 2, 3, 4), Map.of(1, "a", 2, "a", 3, "b", 4, "b"));

        assertThat(plan.values()).map(each -> each.get(1)).containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    private static Map<TopicPartition, List<Integer>> current(int partitions, int replicas) {
        var current = new TreeMap<TopicPartition, List<Integer>>();
        IntStream.range(0, partitions)
                .forEach(index -> current.put(
                        new TopicPartition("t", index),
                        IntStream.range(0, replicas).boxed().toList()));
        return current;
    }
}
