package dev.logwright.simulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.wire.ErrorCode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommitsTest {
    private final Commits commits = new Commits();

    @Test
    void anAcknowledgedCommitRulesOutAllThatEndedBeforeItBegan() {
        commits.begin(10, 1, null).end(ErrorCode.NONE, 2);
        commits.begin(15, 3, null).end(ErrorCode.COORDINATOR_NOT_AVAILABLE, 4);
        commits.begin(20, 5, null).end(ErrorCode.NONE, 7);

        assertThat(possible(8)).containsExactly(20L);
        assertThat(possible(6)).as("asked while the last was under way").containsExactly(10L, 15L, 20L);
    }

    @Test
    void aCommitWithNoAnswerMayCountAtAnyTimeAndARefusedOneNever() {
        commits.begin(10, 1, null);
        commits.begin(15, 2, null).end(ErrorCode.ILLEGAL_GENERATION, 3);
        assertThat(possible(4)).containsExactly(-1L, 10L);

        commits.begin(20, 5, null).end(ErrorCode.NONE, 6);
        assertThat(possible(7)).containsExactly(10L, 20L);
    }

    private Stream<Long> possible(long asked) {
        return Stream.of(-1L, 10L, 15L, 20L, 99L)
                .filter(offset -> commits.objectionTo(offset, asked, false).isEmpty());
    }
}
