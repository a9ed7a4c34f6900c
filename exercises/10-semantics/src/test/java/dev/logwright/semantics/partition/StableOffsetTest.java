package dev.logwright.semantics.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StableOffsetTest {
    private static final List<Span> ENDED = List.of(new Span(1, 0, 3), new Span(2, 1, 5));

    @Test
    void withNoTransactionsItIsTheHighWatermark() {
        assertThat(StableOffset.of(9, List.of(), List.of())).isEqualTo(9);
    }

    @Test
    void itStopsAtTheEarliestOpenTransaction() {
        assertThat(StableOffset.of(9, List.of(6L, 4L, 7L), List.of())).isEqualTo(4);
    }

    @Test
    void itNeverPassesTheHighWatermark() {
        assertThat(StableOffset.of(3, List.of(6L), List.of(new Span(1, 4, 5)))).isEqualTo(3);
    }

    @Test
    void aMarkerCountsOnlyBelowTheHighWatermark() {
        assertThat(StableOffset.of(3, List.of(4L), ENDED)).isZero();
        assertThat(StableOffset.of(5, List.of(4L), ENDED)).isEqualTo(1);
        assertThat(StableOffset.of(6, List.of(4L), ENDED)).isEqualTo(4);
    }

    @Property
    void aReaderGoesOnUntilTheFirstRecordWhoseFateIsUnknown(
            @ForAll boolean far,
            @ForAll @IntRange(max = 12) int committed,
            @ForAll @Size(max = 3) List<@IntRange(max = 12) Integer> open,
            @ForAll @Size(max = 3) List<@IntRange(max = 39) Integer> shapes) {
        long base = far ? 5_000_000_000L : 0;
        long highWatermark = base + committed;
        List<Long> openSince = open.stream().map(first -> base + first).toList();
        List<Span> ended = shapes.stream()
                .map(n -> new Span(n, base + n / 4, base + n / 4 + 1 + n % 4))
                .toList();
        var undecided = new ArrayList<>(openSince);
        ended.stream()
                .filter(span -> span.markerOffset() >= highWatermark)
                .forEach(span -> undecided.add(span.firstOffset()));
        long position = base;
        while (position < highWatermark && !undecided.contains(position)) {
            position++;
        }
        assertThat(StableOffset.of(highWatermark, openSince, ended)).isEqualTo(position);
    }
}
