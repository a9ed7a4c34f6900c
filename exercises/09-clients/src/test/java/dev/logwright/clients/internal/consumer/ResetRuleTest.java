package dev.logwright.clients.internal.consumer;

import static dev.logwright.clients.internal.consumer.OffsetReset.EARLIEST;
import static dev.logwright.clients.internal.consumer.OffsetReset.LATEST;
import static dev.logwright.clients.internal.consumer.OffsetReset.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ResetRuleTest {
    private static final Position POSITION = new Position(10, 3);

    @Test
    void thePolicyDecidesWhenThePositionIsOutOfRange() {
        assertThat(underEachPolicy(ResetRule::whenOutOfRange))
                .containsExactly(new Move.ToBeginning(), new Move.ToEnd(), new Move.Stop());
    }

    @Test
    void thePolicyDecidesWhenNothingIsCommitted() {
        assertThat(underEachPolicy(rule -> rule.whenAssigned(Optional.empty())))
                .containsExactly(new Move.ToBeginning(), new Move.ToEnd(), new Move.Stop());
    }

    @Test
    void aCommittedPositionBeatsEveryPolicy() {
        for (Position committed : List.of(POSITION, new Position(0, -1))) {
            assertThat(underEachPolicy(rule -> rule.whenAssigned(Optional.of(committed))))
                    .containsOnly(new Move.To(committed));
        }
    }

    @Test
    void aNewLeaderThatHasAllThatWasReadChangesNothing() {
        assertThat(underEachPolicy(rule -> rule.whenLeaderChanged(POSITION, new Position(12, 3))))
                .as("offsets 10 and 11 are still to be read")
                .containsOnly(new Move.To(POSITION));
        assertThat(underEachPolicy(rule -> rule.whenLeaderChanged(POSITION, new Position(10, 3))))
                .as("the last record read was 9, and the new leader has it")
                .containsOnly(new Move.To(POSITION));
    }

    @Test
    void afterACutTheConsumerGoesBackToWhereTheLogsPart() {
        var end = new Position(7, 2);

        assertThat(underEachPolicy(rule -> rule.whenLeaderChanged(POSITION, end)))
                .containsExactly(new Move.To(end), new Move.To(end), new Move.Stop());
    }

    @Test
    void aLeaderThatCannotSayChangesNothing() {
        assertThat(underEachPolicy(rule -> rule.whenLeaderChanged(POSITION, new Position(-1, -1))))
                .containsOnly(new Move.To(POSITION));
    }

    @Property
    void aChangeOfLeaderNeitherSkipsNorRepeatsARecordOfTheNewLog(
            @ForAll OffsetReset policy, @ForAll @IntRange(max = 20) int read, @ForAll @IntRange(max = 20) int shared) {
        Move move = new ResetRule(policy).whenLeaderChanged(new Position(read, 3), new Position(shared, 3));

        if (policy == NONE && read > shared) {
            assertThat(move)
                    .as("records that were read are gone, and the application must hear of it")
                    .isEqualTo(new Move.Stop());
        } else {
            assertThat(move)
                    .as("the next record is the first of the new log that has not been read")
                    .isEqualTo(new Move.To(new Position(Math.min(read, shared), 3)));
        }
    }

    private static List<Move> underEachPolicy(Function<ResetRule, Move> question) {
        return Stream.of(EARLIEST, LATEST, NONE)
                .map(ResetRule::new)
                .map(question)
                .toList();
    }
}
