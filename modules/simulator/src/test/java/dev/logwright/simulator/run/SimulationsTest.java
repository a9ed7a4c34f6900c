package dev.logwright.simulator.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.simulator.random.RandomRun;
import dev.logwright.simulator.story.Stories;
import dev.logwright.simulator.story.Story;
import dev.logwright.testkit.Seed;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SimulationsTest {
    private static final int SEEDS = 20;

    @ParameterizedTest
    @MethodSource("stories")
    void theStoryEndsWell(Story story) {
        assertThat(Simulations.ofStory(story, Seed.value(), event -> {}).violations())
                .as("logwright sim --story %s --seed %d", story.name(), Seed.value())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theSeedDoesRealWorkThroughRealFaultsAndBreaksNothing(long seed) {
        Outcome outcome = Simulations.ofSeed(seed, event -> {});

        assertThat(outcome.violations()).as("logwright sim --seed %d", seed).isEmpty();
        assertThat(outcome.records()).isGreaterThanOrEqualTo(RandomRun.FEWEST_RECORDS);
        assertThat(outcome.faults()).isGreaterThanOrEqualTo(RandomRun.FEWEST_FAULTS);
    }

    static Stream<Named<Story>> stories() {
        return Stories.ALL.stream().map(story -> Named.of(story.name(), story));
    }

    static LongStream seeds() {
        return LongStream.range(0, SEEDS).map(index -> Seed.value() + index);
    }
}
