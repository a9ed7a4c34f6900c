package dev.logwright.broker.handler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;

class FetchLimitsTest {
    private static final int NO_LIMIT = Integer.MAX_VALUE;
    private static final int GIGABYTE = 1 << 30;

    @Test
    void aFetchIsReadyOnceItHasMinBytes() {
        expectReady(false, 1, "there is nothing to read", source(100));
        expectReady(false, 51, "one byte is lacking", source(100, 50));
        expectReady(true, 50, "exactly minBytes is enough", source(100, 50));
        expectReady(true, 50, "the sources count together", source(100, 20), source(100), source(100, 30));
    }

    @Test
    void aFetchThatAsksForNothingIsReady() {
        expectReady(true, 0, "no bytes are needed", source(100));
        expectReady(true, -1, "no bytes are needed", source(100));
        expectReady(true, 1, "with no sources there is nothing to wait for");
    }

    @Test
    void anErrorIsReportedWithoutWaiting() {
        expectReady(true, 50, "a source has failed", failed());
        expectReady(true, 50, "a source has failed, though not the first", source(100), failed());
    }

    @Test
    void aSourceCountsOnlyUpToItsOwnLimit() {
        expectReady(false, 101, "only 100 of these bytes count", source(100, 80, 80));
        expectReady(true, 100, "100 of these bytes count", source(100, 80, 80));
    }

    @Test
    void aSourceWithAnyBytesCountsForAtLeastOne() {
        expectReady(true, 1, "its first batch would be sent despite the limit", source(0, 80));
        expectReady(true, 2, "each counts for 1", source(-5, 80), source(0, 80));
        expectReady(false, 2, "it counts for 1 and no more", source(0, 80));
        expectReady(false, 1, "an empty source counts for nothing", source(0));
    }

    @Test
    void gigabytesAddUpWithoutOverflow() {
        expectReady(
                true,
                Integer.MAX_VALUE,
                "two gigabytes are more than an int holds",
                source(NO_LIMIT, GIGABYTE),
                source(NO_LIMIT, GIGABYTE));
    }

    @Test
    void eachSourceKeepsToItsOwnLimit() {
        expectSizes(List.of(80, 40), 1_000, "whole batches only", source(100, 40, 40, 40), source(40, 40, 40));
    }

    @Test
    void theSourcesShareTheLimitOfTheResponse() {
        expectSizes(
                List.of(60, 30, 10),
                100,
                "each gets what those before it have left",
                source(500, 60),
                source(500, 30, 30),
                source(500, 10, 10));
    }

    @Test
    void aSourceThatDoesNotFitDoesNotStopALaterOne() {
        expectSizes(List.of(60, 0, 40), 100, "40 bytes are left", source(500, 60), source(500, 50), source(500, 40));
    }

    @Test
    void theFirstBatchIsSentHoweverLargeItIs() {
        expectSizes(List.of(300), 1_000, "one batch, over the source's limit", source(100, 300, 10));
        expectSizes(List.of(300), 100, "one batch, over the response's limit", source(1_000, 300, 10));
        expectSizes(List.of(300), 0, "one batch, over both limits", source(0, 300, 10));
    }

    @Test
    void theExceptionIsForTheFirstSourceThatHasBytes() {
        expectSizes(
                List.of(0, 0, 300),
                100,
                "empty and failed sources do not use the exception up",
                source(100),
                failed(),
                source(100, 300));
    }

    @Test
    void theExceptionIsMadeOnlyOnce() {
        expectSizes(List.of(10, 0), 1_000, "the consumer has made progress", source(100, 10), source(100, 300));
        expectSizes(List.of(300, 0), 100, "the response is over its limit", source(100, 300), source(100, 10));
    }

    @Test
    void aNegativeLimitMeansZero() {
        expectSizes(List.of(10, 0), 1_000, "the sources' limits are negative", source(-1, 10, 10), source(-1, 10));
        expectSizes(List.of(10, 0), Integer.MIN_VALUE, "no room at all", source(100, 10, 10), source(100, 10));
    }

    @Test
    void noSourcesGiveNoChunks() {
        expectSizes(List.of(), 100, "one chunk for each source");
    }

    @Property
    void readinessFollowsFromWhatEachSourceCountsFor(
            @ForAll("sources") List<FakeSource> sources, @ForAll("limits") int minBytes) {
        long counted = sources.stream()
                .mapToLong(source -> Math.min(source.totalBytes(), Math.max(1, source.maxBytes())))
                .sum();
        boolean nothingToWaitFor = sources.isEmpty() || sources.stream().anyMatch(FakeSource::hasFailed);

        expectReady(
                nothingToWaitFor || counted >= minBytes,
                minBytes,
                nothingToWaitFor ? "there is a failed source, or none at all" : "the sources count for " + counted,
                sources.stream().map(FakeSource::unread).toArray(FakeSource[]::new));
    }

    @Property
    void aResponseIsAsFullAsItsLimitsAllowAndAlwaysMakesProgress(
            @ForAll("sources") List<FakeSource> sources, @ForAll("limits") int maxBytes) {
        List<Integer> sizes = read(sources.stream().map(FakeSource::unread).toList(), maxBytes);

        long before = 0;
        for (int i = 0; i < sources.size(); i++) {
            FakeSource source = sources.get(i);
            int expected = 0;
            for (int batch : source.batches()) {
                boolean fits = expected + batch <= source.maxBytes() && before + expected + batch <= maxBytes;
                if (!fits && before + expected > 0) {
                    break;
                }
                expected += batch;
            }
            assertThat(sizes.get(i))
                    .as("bytes from source %d, after %d from those before it", i, before)
                    .isEqualTo(expected);
            before += expected;
        }
    }

    @Provide
    Arbitrary<Integer> limits() {
        return Arbitraries.frequencyOf(
                Tuple.of(9, Arbitraries.integers().between(-1, 40)),
                Tuple.of(1, Arbitraries.of(Integer.MAX_VALUE, Integer.MIN_VALUE)));
    }

    @Provide
    Arbitrary<List<FakeSource>> sources() {
        Arbitrary<List<Integer>> batches =
                Arbitraries.integers().between(1, 15).list().ofMaxSize(4);
        Arbitrary<Boolean> failed = Arbitraries.integers().between(0, 11).map(roll -> roll == 7);
        return Combinators.combine(limits(), batches, failed)
                .as(FakeSource::new)
                .list()
                .ofMaxSize(5);
    }

    private static FakeSource source(int maxBytes, Integer... batches) {
        return new FakeSource(maxBytes, List.of(batches), false);
    }

    private static FakeSource failed() {
        return new FakeSource(100, List.of(), true);
    }

    private static void expectReady(boolean expected, int minBytes, String why, FakeSource... sources) {
        assertThat(FetchLimits.isReady(List.of(sources), minBytes))
                .as("isReady(%s, %d): %s", List.of(sources), minBytes, why)
                .isEqualTo(expected);
        for (FakeSource source : sources) {
            assertThat(source.given().size())
                    .as("calls to a source's read from isReady, which must read nothing")
                    .isEqualTo(0);
        }
    }

    private static void expectSizes(List<Integer> expected, int maxBytes, String why, FakeSource... sources) {
        assertThat(read(List.of(sources), maxBytes))
                .as("the sizes from read(%s, %d): %s", List.of(sources), maxBytes, why)
                .isEqualTo(expected);
    }

    private static List<Integer> read(List<FakeSource> sources, int maxBytes) {
        List<Chunk> chunks = FetchLimits.read(sources, maxBytes);
        assertThat(chunks.size()).as("one chunk for each of %s", sources).isEqualTo(sources.size());
        for (int i = 0; i < sources.size(); i++) {
            List<Chunk> given = sources.get(i).given();
            assertThat(given.size())
                    .as("calls to read on source %d of %s: one, even if it has failed or there is no room", i, sources)
                    .isEqualTo(1);
            assertThat(chunks.get(i))
                    .as("chunk %d is the very one that source %d gave", i, i)
                    .isSameAs(given.get(0));
        }
        return chunks.stream().map(Chunk::size).toList();
    }
}
