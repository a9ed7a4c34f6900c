package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The soak's verdict, on made-up runs of 60 readings. */
class GrowthTest {
    @Test
    void aSteadyLeakOfAnyKindFails() {
        assertFails("heap", i -> new Footprint(12_000 + 20L * i, 30, 100, 120));
        assertFails("threads", i -> new Footprint(12_000, 30 + i / 10, 100, 120));
        assertFails("descriptors", i -> new Footprint(12_000, 30, 100, 120 + i / 3));
        assertFails("log files", i -> new Footprint(12_000, 30, 100 + 10L * i, 120));
    }

    @Test
    void warmingUpIsNotGrowth() {
        Growth growth = run(i -> new Footprint(1_000L * Math.min(i, 12), 18 + Math.min(i, 12), 100, 120));

        growth.assertNone();
        assertThat(growth.early()).isEqualTo(new Footprint(12_000, 30, 100, 120));
    }

    @Test
    void oneHighReadingNeitherFailsARunNorHidesALeak() {
        run(i -> new Footprint(i == 59 ? 50_000 : 12_000, 30, 100, 120)).assertNone();
        assertFails("heap", i -> new Footprint(i == 15 ? 50_000 : 12_000 + 20L * i, 30, 100, 120));
    }

    @Test
    void aFileThatIsDeletedOrOpenTwiceDoesNotPassForACachedOne() {
        List<Path> open = Stream.of("data/a.log", "data/a.log", "data/b.log (deleted)", "data/c.log", "lib/d.jar")
                .map(Path::of)
                .toList();

        assertThat(Footprint.countLogFiles(open, Path.of("data"))).isEqualTo(2);
    }

    private static void assertFails(String what, IntFunction<Footprint> reading) {
        assertThatThrownBy(run(reading)::assertNone)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(what);
    }

    private static Growth run(IntFunction<Footprint> reading) {
        return new Growth(IntStream.range(0, 60).mapToObj(reading).toList());
    }
}
