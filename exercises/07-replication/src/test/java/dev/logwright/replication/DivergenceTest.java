package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class DivergenceTest {
    private static final ToyLog LEADER = ToyLog.of(1, 1, 3, 3, 5, 5);

    @Test
    void aFollowerThatIsOnlyBehindMeetsNoObjection() {
        assertThat(Divergence.objection(LEADER, new EpochEnd(3, 3))).isEmpty();
        assertThat(Divergence.objection(LEADER, new EpochEnd(3, 4))).isEmpty();
        assertThat(Divergence.objection(LEADER, new EpochEnd(5, 6))).isEmpty();
    }

    @Test
    void aFollowerThatHasMoreOfAnEpochIsToldWhereItEnded() {
        assertThat(Divergence.objection(LEADER, new EpochEnd(1, 3))).contains(new EpochEnd(1, 2));
    }

    @Test
    void anEpochThatTheLeaderLacksIsObjectedToHoweverShort() {
        assertThat(Divergence.objection(LEADER, new EpochEnd(4, 6))).contains(new EpochEnd(3, 4));
        assertThat(Divergence.objection(LEADER, new EpochEnd(4, 3))).contains(new EpochEnd(3, 4));
    }

    @Test
    void aFollowerCutsAtTheObjectionsEnd() {
        assertThat(Divergence.cutFor(ToyLog.of(1, 1, 1, 2), new EpochEnd(1, 2))).isEqualTo(2);
    }

    @Test
    void orSoonerIfItsOwnLaterEpochsBeginSooner() {
        assertThat(Divergence.cutFor(ToyLog.of(1, 2, 2, 2), new EpochEnd(1, 3))).isEqualTo(1);
    }

    @Test
    void aFollowerWithOnlyLaterEpochsKeepsNothing() {
        assertThat(Divergence.cutFor(new ToyLog(10, List.of(4, 4, 4)), new EpochEnd(3, 12)))
                .isEqualTo(10);
    }

    @Test
    void theCutIsNeverBeforeTheStart() {
        assertThat(Divergence.cutFor(new ToyLog(10, List.of(3, 3)), new EpochEnd(3, 4)))
                .isEqualTo(10);
    }

    /** The two logs begin alike, and then leadership goes back and forth with neither copying from the other. */
    @Property
    void theExchangeEndsWithExactlyWhatTheTwoHaveInCommon(
            @ForAll @Size(min = 1, max = 3) List<@IntRange(min = 1, max = 2) Integer> sharedEpochLengths,
            @ForAll @IntRange(min = -2, max = 2) int followersLead,
            @ForAll @Size(max = 6) List<@IntRange(min = -3, max = 3) Integer> turns) {
        int epoch = 0;
        ToyLog shared = ToyLog.of();
        for (int length : sharedEpochLengths) {
            shared = shared.plus(++epoch, length);
        }
        ToyLog leader = shared.plus(epoch, Math.max(0, -followersLead));
        ToyLog follower = shared.plus(epoch, Math.max(0, followersLead));
        for (int turn : turns) {
            epoch++;
            leader = leader.plus(epoch, Math.max(0, -turn));
            follower = follower.plus(epoch, Math.max(0, turn));
        }
        String logs = "leader " + leader.epochs() + ", follower " + follower.epochs();

        Optional<EpochEnd> objection = Divergence.objection(leader, follower.last());
        while (objection.isPresent()) {
            long cut = Divergence.cutFor(follower, objection.get());
            assertThat(cut)
                    .as("each round cuts something, and nothing shared: %s", logs)
                    .isBetween(shared.endOffset(), follower.endOffset() - 1);
            follower = follower.between(0, cut);
            objection = Divergence.objection(leader, follower.last());
        }
        assertThat(follower).as("only what is shared is left: %s", logs).isEqualTo(shared);
    }
}
