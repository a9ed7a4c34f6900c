package dev.logwright.semantics.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ExactlyOnceTest {
    @Test
    void eachResultIsWrittenOnce() {
        assertThat(new ModelPipeline(Set.of(), false, 0).run(ExactlyOnce::round))
                .isEqualTo(ModelPipeline.RESULTS);
    }

    @Test
    void theRecordsOfARefusedTransactionAreReadAgain() {
        assertThat(new ModelPipeline(Set.of(), false, 1).run(ExactlyOnce::round))
                .isEqualTo(ModelPipeline.RESULTS);
    }

    @Property
    void noCrashLosesOrRepeatsAResult(
            @ForAll @Size(max = 6) Set<@IntRange(max = 30) Integer> crashes,
            @ForAll boolean bufferEscapes,
            @ForAll @IntRange(max = 3) int refusals) {
        assertThat(new ModelPipeline(crashes, bufferEscapes, refusals).run(ExactlyOnce::round))
                .isEqualTo(ModelPipeline.RESULTS);
    }
}
