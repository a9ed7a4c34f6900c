package dev.logwright.storage;

import dev.logwright.storage.LogScenario.Kind;
import dev.logwright.storage.LogScenario.Step;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Compares the log with a simple model, through random operations, crashes and full disks. */
class LogModelTest {
    private static final LogConfig CONFIG = LogConfig.DEFAULT
            .withSegments(400, 20_000, 90)
            .withRetention(60_000, 1_500)
            .withCleanup(CleanupPolicy.COMPACT_AND_DELETE, 10_000, 0.1, 0);

    @Property(tries = 300)
    void theLogMatchesItsModel(@ForAll("steps") List<Step> steps, @ForAll long seed) {
        run(CONFIG, steps, seed);
    }

    @Property(tries = 300)
    void whenEveryAppendIsSyncedNothingAcknowledgedIsLost(@ForAll("steps") List<Step> steps, @ForAll long seed) {
        run(CONFIG.withFlush(1, Long.MAX_VALUE), steps, seed);
    }

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Kind> kinds = Arbitraries.frequencyOf(
                Tuple.of(10, Arbitraries.just(Kind.APPEND)),
                Tuple.of(3, Arbitraries.just(Kind.RUN_A_LITTLE)),
                Tuple.of(1, Arbitraries.of(Kind.COMPACT, Kind.EMPTY_DISK)),
                Tuple.of(6, Arbitraries.of(Kind.class)));
        return Combinators.combine(kinds, Arbitraries.integers())
                .as(Step::new)
                .list()
                .ofMaxSize(160)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    private static void run(LogConfig config, List<Step> steps, long seed) {
        var scenario = new LogScenario(config, seed);
        steps.forEach(scenario::take);
        scenario.finish();
    }
}
