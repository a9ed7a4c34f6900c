package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RetentionTest {
    private static final long NOW = 1_000;
    private static final long NO_LIMIT = -1;
    private static final long NO_BOUND = Long.MAX_VALUE;

    @Test
    void withNoLimitsNothingExpires() {
        assertThat(Retention.expiredCount(newestAt(1, 2, 3), NOW, NO_LIMIT, NO_LIMIT, NO_BOUND))
                .as("a negative limit is no limit")
                .isZero();
    }

    @Test
    void aSegmentExpiresWhenItsNewestRecordIsOlderThanTheLimit() {
        assertThat(Retention.expiredCount(newestAt(499, 500, 900), NOW, 500, NO_LIMIT, NO_BOUND))
                .as("501 ms old goes, and 500 ms old stays")
                .isEqualTo(1);
        assertThat(Retention.expiredCount(newestAt(499), NOW, Long.MAX_VALUE, NO_LIMIT, NO_BOUND))
                .as("a time plus retentionMs can exceed a long")
                .isZero();
    }

    @Test
    void aSegmentThatStaysKeepsAllAfterIt() {
        assertThat(Retention.expiredCount(newestAt(1, 900, 2), NOW, 500, NO_LIMIT, NO_BOUND))
                .as("the third is old, but a log has no holes")
                .isEqualTo(1);
    }

    @Test
    void aSegmentGoesForSizeOnlyIfTheLimitRemainsWithoutIt() {
        assertThat(Retention.expiredCount(newestAt(1, 2, 3, 4), NOW, NO_LIMIT, 250, NO_BOUND))
                .as("of four segments of 100 bytes, three are needed to keep 250")
                .isEqualTo(1);
        assertThat(Retention.expiredCount(newestAt(1, 2, 3, 4), NOW, NO_LIMIT, 200, NO_BOUND))
                .as("two are enough to keep 200")
                .isEqualTo(2);
    }

    @Test
    void eitherLimitIsEnough() {
        assertThat(Retention.expiredCount(newestAt(900, 1, 900, 900), NOW, 500, 300, NO_BOUND))
                .as("the first goes for size, and then the second for age")
                .isEqualTo(2);
    }

    @Test
    void noOffsetFromTheUpperBoundOnIsDeleted() {
        assertThat(Retention.expiredCount(newestAt(1, 2, 3), NOW, 0, 0, 19))
                .as("the second segment covers offset 19")
                .isEqualTo(1);
        assertThat(Retention.expiredCount(newestAt(1, 2, 3), NOW, 0, 0, 20))
                .as("it does not cover offset 20")
                .isEqualTo(2);
    }

    @Test
    void theLastSegmentGoesLikeAnyOtherUnlessItIsEmpty() {
        assertThat(Retention.expiredCount(newestAt(1, 2), NOW, 500, NO_LIMIT, NO_BOUND))
                .as("an idle log's records expire too")
                .isEqualTo(2);
        List<SegmentSummary> twoEmpty = List.of(SegmentSummary.empty(0, 10), SegmentSummary.empty(10, 10));
        assertThat(Retention.expiredCount(twoEmpty, NOW, 500, NO_LIMIT, NO_BOUND))
                .as("an empty segment goes, unless it is the last")
                .isEqualTo(1);
    }

    @Property(tries = 500)
    void everySegmentThatGoesMayGoAndTheFirstThatStaysMayNot(
            @ForAll @Size(min = 1, max = 6) List<@IntRange(max = 9) Integer> times,
            @ForAll @LongRange(min = -2, max = 9) long retentionMs,
            @ForAll @IntRange(min = -1, max = 8) int retentionGigabytes,
            @ForAll @LongRange(max = 70) long upperBound) {
        int gigabyte = 1 << 30;
        long retentionBytes = (long) retentionGigabytes * gigabyte;
        List<SegmentSummary> segments = IntStream.range(0, times.size())
                .mapToObj(i -> new SegmentSummary(10L * i, 10L * i + 10, gigabyte, 0, times.get(i)))
                .toList();

        int count = Retention.expiredCount(segments, 8, retentionMs, retentionBytes, upperBound);

        assertThat(count).as("the count").isBetween(0, times.size());
        for (int i = 0; i <= count && i < times.size(); i++) {
            boolean old = retentionMs >= 0 && 8 - times.get(i) > retentionMs;
            boolean spare = retentionBytes >= 0 && times.size() - 1 - i >= retentionGigabytes;
            assertThat(i < count)
                    .as("whether segment %d goes, when each has a gigabyte and it is now 8", i)
                    .isEqualTo((old || spare) && 10L * i + 10 <= upperBound);
        }
    }

    /** Segments of ten offsets and 100 bytes each, which all began at time 0. */
    private static List<SegmentSummary> newestAt(long... times) {
        return IntStream.range(0, times.length)
                .mapToObj(i -> new SegmentSummary(10L * i, 10L * i + 10, 100, 0, times[i]))
                .toList();
    }
}
