package dev.logwright.pubsub;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** No test expects a particular partition from a random choice, so you may draw random numbers in any way you like. */
class StickyPartitionerTest {
    private final Random random = new Random(Seed.value());

    @Test
    void smallRecordsStayTogether() {
        var partitions = send(new StickyPartitioner(random, 100), 10, 10, 8, partition -> true);

        assertThat(runLengths(partitions))
                .as("records in each run: ten of 10 bytes make one run of 100; they went to %s", partitions)
                .isEqualTo(List.of(10));
    }

    @Test
    void aRunEndsOnceItHoldsABatch() {
        var partitions = send(new StickyPartitioner(random, 100), 40, 50, 2, partition -> true);

        assertThat(runLengths(partitions))
                .as(
                        "records in each run: two of 50 bytes complete one, and the next goes elsewhere; they went to %s",
                        partitions)
                .isEqualTo(Collections.nCopies(20, 2));
    }

    @Test
    void theRecordThatCrossesTheLimitBelongsToTheOldRun() {
        var partitions = send(new StickyPartitioner(random, 100), 9, 40, 3, partition -> true);

        assertThat(runLengths(partitions))
                .as(
                        "records in each run: one of 80 bytes takes a third of 40, and the next counts from 0; they went to %s",
                        partitions)
                .isEqualTo(List.of(3, 3, 3));
    }

    @Test
    void aLonePartitionGetsRunAfterRun() {
        assertThat(send(new StickyPartitioner(random, 10), 3, 10, 1, partition -> true))
                .as("the partitions chosen among 1")
                .isEqualTo(List.of(0, 0, 0));
    }

    @Test
    void unavailablePartitionsAreAvoided() {
        var partitions =
                send(new StickyPartitioner(random, 0), 50, 10, 5, partition -> partition == 1 || partition == 4);

        assertThat(new TreeSet<>(partitions))
                .as("the partitions chosen when only 1 and 4 are available")
                .isEqualTo(Set.of(1, 4));
    }

    @Test
    void aRunEndsEarlyWhenItsPartitionBecomesUnavailable() {
        var partitioner = new StickyPartitioner(random, 100);
        int first = partitioner.partition(1, 2, partition -> true);

        assertThat(partitioner.partition(1, 2, partition -> partition != first))
                .as("partition %d has become unavailable, so the next record goes to the other", first)
                .isEqualTo(1 - first);
    }

    @Test
    void aRunEndsEarlyWhenItsPartitionNoLongerExists() {
        var partitioner = new StickyPartitioner(random, 100);
        partitioner.partition(1, 8, partition -> partition == 7);

        assertThat(partitioner.partition(1, 1, partition -> true))
                .as("the run was on partition 7, and now there is only 0")
                .isEqualTo(0);
    }

    @Test
    void withNothingAvailableEveryPartitionIsUsable() {
        var partitions = send(new StickyPartitioner(random, 100), 6, 50, 2, partition -> false);

        assertThat(runLengths(partitions))
                .as("records in each run: with nothing available, runs go on as usual; they went to %s", partitions)
                .isEqualTo(List.of(2, 2, 2));
    }

    @Test
    void theFirstRunCanStartAnywhere() {
        var firsts = Stream.generate(() -> new StickyPartitioner(random, 100).partition(1, 4, partition -> true))
                .limit(200)
                .toList();

        assertThat(new TreeSet<>(firsts))
                .as("the first partitions of 200 new partitioners, among 4")
                .isEqualTo(Set.of(0, 1, 2, 3));
    }

    @Test
    void everyOtherUsablePartitionIsEquallyLikelyToBeNext() {
        var partitions = send(new StickyPartitioner(random, 0), 12_000, 1, 6, partition -> partition < 3);
        int[][] moves = new int[6][6];
        for (int i = 1; i < partitions.size(); i++) {
            moves[partitions.get(i - 1)][partitions.get(i)]++;
        }

        // The bounds are over ten standard deviations out: a fair choice will not stray that far.
        for (int from = 0; from < 3; from++) {
            for (int to : List.of((from + 1) % 3, (from + 2) % 3)) {
                assertThat(moves[from][to])
                        .as("of 12,000 moves among partitions 0, 1 and 2, about 2,000 go from %d to %d", from, to)
                        .isBetween(1_500, 2_500);
            }
        }
    }

    @Test
    void theSameSeedGivesTheSameChoices() {
        assertThat(send(new StickyPartitioner(new Random(1), 0), 30, 1, 8, partition -> true))
                .as("all randomness comes from the generator that was passed in")
                .isEqualTo(send(new StickyPartitioner(new Random(1), 0), 30, 1, 8, partition -> true));
    }

    @Test
    void aRunMayHoldMoreBytesThanAnIntCanCount() {
        var partitions =
                send(new StickyPartitioner(random, Integer.MAX_VALUE), 4, Integer.MAX_VALUE - 1, 2, partition -> true);

        assertThat(runLengths(partitions))
                .as("records in each run: two of Integer.MAX_VALUE - 1 bytes complete one (does the count overflow?)")
                .isEqualTo(List.of(2, 2));
    }

    record Send(int bytes, int partitionCount, Set<Integer> unavailable) {
        boolean isAvailable(int partition) {
            assertThat(partition)
                    .as("isAvailable is asked only about partitions that exist")
                    .isBetween(0, partitionCount - 1);
            return !unavailable.contains(partition);
        }

        List<Integer> usable() {
            var all = IntStream.range(0, partitionCount).boxed().toList();
            return unavailable.containsAll(all)
                    ? all
                    : all.stream().filter(this::isAvailable).toList();
        }
    }

    @Provide
    Arbitrary<List<Send>> sends() {
        var unavailable = Arbitraries.integers().between(0, 3).set().ofMaxSize(3);
        return Combinators.combine(
                        Arbitraries.integers().between(0, 10),
                        Arbitraries.integers().between(1, 4),
                        unavailable)
                .as(Send::new)
                .list()
                .ofMaxSize(30);
    }

    @Property(tries = 500)
    void aRunLastsExactlyAsLongAsItShould(
            @ForAll @IntRange(max = 20) int batchBytes, @ForAll("sends") List<Send> sends) {
        var partitioner = new StickyPartitioner(new Random(Seed.value()), batchBytes);
        int previous = -1;
        int bytesInRun = 0;
        for (Send send : sends) {
            int partition = partitioner.partition(send.bytes(), send.partitionCount(), send::isAvailable);

            assertThat(partition)
                    .as("the partition for %s is a usable one", send)
                    .isIn(send.usable());
            if (send.usable().contains(previous) && bytesInRun < batchBytes) {
                assertThat(partition)
                        .as("a run of %d bytes goes on with %s", bytesInRun, send)
                        .isEqualTo(previous);
            } else {
                bytesInRun = 0;
                if (send.usable().size() > 1) {
                    assertThat(partition)
                            .as("the run is over, so %s goes elsewhere", send)
                            .isNotEqualTo(previous);
                }
            }
            previous = partition;
            bytesInRun += send.bytes();
        }
    }

    private static List<Integer> send(
            StickyPartitioner partitioner, int records, int bytesEach, int partitionCount, IntPredicate isAvailable) {
        return Stream.generate(() -> partitioner.partition(bytesEach, partitionCount, isAvailable))
                .limit(records)
                .toList();
    }

    /** Turns {@code [2, 2, 2, 0, 1, 1]} into {@code [3, 1, 2]}. */
    private static List<Integer> runLengths(List<Integer> partitions) {
        List<Integer> lengths = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= partitions.size(); i++) {
            if (i == partitions.size() || !partitions.get(i).equals(partitions.get(start))) {
                lengths.add(i - start);
                start = i;
            }
        }
        return lengths;
    }
}
