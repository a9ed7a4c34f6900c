package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class HighWatermarkTest {
    private static final Map<Integer, Long> ENDS = Map.of(1, 10L, 2, 8L, 3, 6L);

    @Test
    void itIsWhereTheSlowestMemberHasGot() {
        assertThat(HighWatermark.next(5, List.of(1, 2, 3), List.of(), ENDS)).isEqualTo(6);
    }

    @Test
    void aReplicaOutsideTheSetHoldsNothingUp() {
        assertThat(HighWatermark.next(5, List.of(1, 2), List.of(), ENDS)).isEqualTo(8);
        assertThat(HighWatermark.next(5, List.of(1), List.of(), ENDS)).isEqualTo(10);
    }

    @Test
    void aReplicaThatIsBeingAddedCountsAlready() {
        assertThat(HighWatermark.next(5, List.of(1, 2), List.of(1, 2, 3), ENDS)).isEqualTo(6);
    }

    @Test
    void aReplicaThatIsBeingDroppedStillCounts() {
        assertThat(HighWatermark.next(5, List.of(1, 2, 3), List.of(1, 2), ENDS)).isEqualTo(6);
    }

    @Test
    void aMemberThatHasNotFetchedYetMayHaveNothing() {
        assertThat(HighWatermark.next(0, List.of(1, 2, 4), List.of(), ENDS)).isZero();
    }

    @Test
    void itNeverFalls() {
        assertThat(HighWatermark.next(7, List.of(1, 2, 3), List.of(), ENDS)).isEqualTo(7);
    }

    @Property
    void whoeverIsElectedHasAllThatWasNewlyCommitted(
            @ForAll @LongRange(max = 8) long current,
            @ForAll @Size(min = 1, max = 3) Set<@IntRange(max = 4) Integer> inSync,
            @ForAll @Size(max = 3) Set<@IntRange(max = 4) Integer> proposed,
            @ForAll @Size(min = 4, max = 5) List<@LongRange(max = 12) Long> ends,
            @ForAll boolean far) {
        long base = far ? 5_000_000_000L : 0;
        var logEnds = new TreeMap<Integer, Long>();
        ends.forEach(end -> logEnds.put(logEnds.size(), base + end));
        var electable = new TreeSet<>(inSync);
        electable.addAll(proposed);
        long expected = base + current;
        while (allHave(expected + 1, electable, logEnds)) {
            expected++;
        }
        assertThat(HighWatermark.next(
                        base + current,
                        List.copyOf(inSync),
                        List.copyOf(proposed),
                        Collections.unmodifiableMap(logEnds)))
                .as("it rises for as long as every member of either set has got further")
                .isEqualTo(expected);
    }

    private static boolean allHave(long offset, Set<Integer> replicas, Map<Integer, Long> logEnds) {
        return replicas.stream().allMatch(replica -> logEnds.containsKey(replica) && logEnds.get(replica) >= offset);
    }
}
