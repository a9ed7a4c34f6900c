package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LeaderEpochsTest {
    enum Kind {
        APPEND_IN_SAME_EPOCH,
        APPEND_IN_LATER_EPOCH,
        DROP_FROM_START,
        DROP_FROM_END
    }

    record Step(Kind kind, int amount) {}

    @Test
    void anEmptyLogHasNoEpoch() {
        var epochs = new LeaderEpochs();
        assertThat(epochs.latest()).isEqualTo(EpochEnd.NO_EPOCH);
        assertThat(epochs.endOf(3, 0)).isEmpty();
    }

    @Test
    void anEpochEndsWhereTheNextBeginsAndTheLastWithTheLog() {
        assertThat(example().endOf(1, 8)).contains(new EpochEnd(1, 3));
        assertThat(example().endOf(6, 8)).contains(new EpochEnd(6, 8));
        assertThat(example().latest()).isEqualTo(6);
    }

    @Test
    void forAnEpochThatTheLogLacksTheOneBeforeAnswers() {
        assertThat(example().endOf(5, 8)).contains(new EpochEnd(4, 5));
        assertThat(example().endOf(Integer.MAX_VALUE, 8)).contains(new EpochEnd(6, 8));
        assertThat(example().endOf(0, 8)).as("there is none before").isEmpty();
    }

    @Test
    void anOlderEpochCannotFollowANewerOne() {
        LeaderEpochs epochs = example();
        assertThatIllegalArgumentException().isThrownBy(() -> epochs.appended(5, 8));
        assertThat(epochs.endOf(5, 8)).as("nothing changed").contains(new EpochEnd(4, 5));
    }

    @Test
    void epochsWithNoOffsetLeftAreForgotten() {
        LeaderEpochs epochs = example();
        epochs.retain(3, 5);
        assertThat(epochs.latest()).isEqualTo(4);
        assertThat(epochs.endOf(1, 5)).isEmpty();

        epochs.retain(4, 5);
        assertThat(epochs.latest()).as("one offset is enough to stay").isEqualTo(4);

        epochs.retain(4, 4);
        assertThat(epochs.latest()).as("an empty log").isEqualTo(EpochEnd.NO_EPOCH);
    }

    @Property
    void itAlwaysAnswersAsALookAtEveryRecordWould(@ForAll boolean far, @ForAll("steps") List<Step> steps) {
        var epochs = new LeaderEpochs();
        var log = new ToyLog(far ? 5_000_000_000L : 0, List.of());
        for (Step step : steps) {
            int dropped = Math.min(step.amount(), log.epochs().size());
            switch (step.kind()) {
                case DROP_FROM_START -> log = log.between(log.startOffset() + dropped, log.endOffset());
                case DROP_FROM_END -> log = log.between(log.startOffset(), log.endOffset() - dropped);
                default -> {
                    int rise = step.kind() == Kind.APPEND_IN_LATER_EPOCH ? step.amount() : 0;
                    int epoch = Math.max(0, log.last().epoch() + rise);
                    epochs.appended(epoch, log.endOffset());
                    log = log.plus(epoch, step.amount());
                }
            }
            epochs.retain(log.startOffset(), log.endOffset());
            assertThat(epochs.latest())
                    .as("the latest in %s", log)
                    .isEqualTo(log.last().epoch());
            for (int asked = 0; asked <= log.last().epoch() + 1; asked++) {
                assertThat(epochs.endOf(asked, log.endOffset()))
                        .as("the end of epoch %d in %s", asked, log)
                        .isEqualTo(log.endOf(asked));
            }
        }
    }

    @Provide
    Arbitrary<List<Step>> steps() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class), Arbitraries.integers().between(1, 3))
                .as(Step::new)
                .list()
                .ofMaxSize(20);
    }

    private static LeaderEpochs example() {
        var epochs = new LeaderEpochs();
        int[] epochAtOffset = {1, 1, 1, 4, 4, 6, 6, 6};
        for (int offset = 0; offset < epochAtOffset.length; offset++) {
            epochs.appended(epochAtOffset[offset], offset);
        }
        return epochs;
    }
}
