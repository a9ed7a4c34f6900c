package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SegmentLayoutTest {
    /** Offsets 100 to 109 in 900 bytes, begun at time 5,000 and last written at 5,900. */
    private static final SegmentSummary ACTIVE = new SegmentSummary(100, 110, 900, 5_000, 5_900);

    @Test
    void anOffsetIsInTheLastSegmentThatBeginsAtOrBeforeIt() {
        List<SegmentSummary> segments = beginningAt(List.of(100L, 140L, 200L));
        assertThat(SegmentLayout.find(segments, 139)).as("offset 139").isZero();
        assertThat(SegmentLayout.find(segments, 140))
                .as("offset 140 is a base offset")
                .isEqualTo(1);
        assertThat(SegmentLayout.find(segments, 9_999))
                .as("an offset past the end")
                .isEqualTo(2);
        assertThat(SegmentLayout.find(segments, 99))
                .as("an offset before the first segment")
                .isEqualTo(-1);
        assertThat(SegmentLayout.find(List.of(), 0)).as("no segments at all").isEqualTo(-1);
    }

    @Test
    void aSearchLooksAtFewSegments() {
        var looks = new AtomicInteger();
        class Many extends AbstractList<SegmentSummary> implements RandomAccess {
            @Override
            public SegmentSummary get(int index) {
                looks.incrementAndGet();
                return SegmentSummary.empty(index * 10L, index * 10L);
            }

            @Override
            public int size() {
                return 50_000;
            }
        }
        assertThat(SegmentLayout.find(new Many(), 250_015)).isEqualTo(25_001);
        assertThat(looks.get()).as("segments looked at, of 50,000").isLessThanOrEqualTo(64);
    }

    @Test
    void aBatchMayFillASegmentButNotOverfillIt() {
        assertThat(SegmentLayout.mustRoll(ACTIVE, 100, 110, 5_900, 1_000, 1_000))
                .as("900 + 100 bytes fit in 1,000")
                .isFalse();
        assertThat(SegmentLayout.mustRoll(ACTIVE, 101, 110, 5_900, 1_000, 1_000))
                .as("900 + 101 bytes do not")
                .isTrue();
    }

    @Test
    void aSegmentsAgeCountsFromItsFirstTimestamp() {
        assertThat(SegmentLayout.mustRoll(ACTIVE, 1, 110, 6_000, 1_000, 1_000))
                .as("exactly segmentMs later")
                .isFalse();
        assertThat(SegmentLayout.mustRoll(ACTIVE, 1, 110, 6_001, 1_000, 1_000))
                .as("more than segmentMs later")
                .isTrue();
        assertThat(SegmentLayout.mustRoll(ACTIVE, 1, 110, 0, 1_000, 1_000))
                .as("much earlier is not later")
                .isFalse();
    }

    @Test
    void anEmptySegmentTakesABatchOfAnySizeAndTime() {
        assertThat(SegmentLayout.mustRoll(SegmentSummary.empty(100, 100), 5_000, 100, 9_999, 1_000, 1_000))
                .as("rolling would only make another empty segment of the same name")
                .isFalse();
    }

    @Test
    void anOffsetMustFitInTheFourBytesOfAnIndexEntry() {
        long furthest = 100L + Integer.MAX_VALUE;
        assertThat(SegmentLayout.mustRoll(ACTIVE, 1, furthest, 5_900, 1_000, 1_000))
                .as("the last offset that fits")
                .isFalse();
        assertThat(SegmentLayout.mustRoll(ACTIVE, 1, furthest + 1, 5_900, 1_000, 1_000))
                .as("one more")
                .isTrue();
        assertThat(SegmentLayout.mustRoll(SegmentSummary.empty(100, furthest), 1, furthest + 1, 0, 1_000, 1_000))
                .as("this holds for an empty segment too")
                .isTrue();
    }

    @Test
    void theLargestLimitsDoNotOverflow() {
        var huge = new SegmentSummary(0, 10, Integer.MAX_VALUE - 5, 5_000, 5_000);
        assertThat(SegmentLayout.mustRoll(huge, 100, 10, 5_000, Integer.MAX_VALUE, 1_000))
                .as("the sum of two sizes can exceed an int")
                .isTrue();
        assertThat(SegmentLayout.mustRoll(ACTIVE, 1, 110, 6_000, 1_000, Long.MAX_VALUE))
                .as("a time plus segmentMs can exceed a long")
                .isFalse();
    }

    @Property(tries = 300)
    void theSearchAgreesWithCounting(
            @ForAll @Size(max = 20) Set<@LongRange(max = 60) Long> bases, @ForAll @LongRange(max = 61) long offset) {
        long scale = 1L << 31;
        List<Long> sorted = bases.stream().sorted().map(base -> base * scale).toList();
        assertThat(SegmentLayout.find(beginningAt(sorted), offset * scale))
                .as("the place of offset %d among the base offsets %s", offset * scale, sorted)
                .isEqualTo(bases.stream().filter(base -> base <= offset).count() - 1);
    }

    private static List<SegmentSummary> beginningAt(List<Long> bases) {
        return bases.stream()
                .map(base -> new SegmentSummary(base, base + 1, 70, 0, 0))
                .toList();
    }
}
