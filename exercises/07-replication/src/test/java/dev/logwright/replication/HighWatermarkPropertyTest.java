package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

/** What the {@link HighWatermark} promises, as a property. */
class HighWatermarkPropertyTest {
    @Property
    void theHighWatermarkIsSafeSteadyAndPrompt(
            @ForAll @LongRange(max = 8) long before,
            @ForAll("inSync") List<Integer> inSync,
            @ForAll("proposed") List<Integer> proposed,
            @ForAll("logEnds") Map<Integer, Long> logEnds) {
        List<Long> electableEnds = Stream.concat(inSync.stream(), proposed.stream())
                .distinct()
                .map(replica -> logEnds.getOrDefault(replica, 0L))
                .toList();
        long after = HighWatermark.next(before, inSync, proposed, logEnds);

        assertThat(after).as("a high watermark is an offset").isNotNegative();
        checkPromises(before, after, electableEnds);
    }

    /**
     * Fails unless the step from {@code before} to {@code after} kept the promises.
     *
     * @param electableEnds the log end of each replica that could be elected; never empty
     */
    private static void checkPromises(long before, long after, List<Long> electableEnds) {
        throw new UnsupportedOperationException("not written yet: HighWatermarkPropertyTest.checkPromises");
    }

    @Provide
    Arbitrary<List<Integer>> inSync() {
        return proposed().filter(replicas -> !replicas.isEmpty());
    }

    @Provide
    Arbitrary<List<Integer>> proposed() {
        return Arbitraries.integers().between(1, 4).list().uniqueElements().ofMaxSize(3);
    }

    @Provide
    Arbitrary<Map<Integer, Long>> logEnds() {
        return Arbitraries.maps(
                        Arbitraries.integers().between(1, 4),
                        Arbitraries.longs().between(0, 12))
                .ofMinSize(3)
                .ofMaxSize(4);
    }
}
