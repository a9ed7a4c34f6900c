package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class InSyncRuleTest {
    /** At 200 it asked for 10, when the leader ended at 25. */
    private static final Progress BEHIND = new Progress(10, 200, 25, 100);

    @Test
    void aFollowerThatAsksForTheLeadersEndIsCaughtUpNow() {
        assertThat(InSyncRule.afterFetch(BEHIND, 40, 40, 300)).isEqualTo(new Progress(40, 300, 40, 300));
    }

    @Test
    void oneThatHasWhatTheLeaderHadLastTimeWasCaughtUpThen() {
        assertThat(InSyncRule.afterFetch(BEHIND, 25, 40, 300)).isEqualTo(new Progress(25, 300, 40, 200));
    }

    @Test
    void fetchingIsNotCatchingUp() {
        assertThat(InSyncRule.afterFetch(BEHIND, 24, 40, 300)).isEqualTo(new Progress(24, 300, 40, 100));
        assertThat(InSyncRule.afterFetch(Progress.unknown(50), 0, 40, 300)).isEqualTo(new Progress(0, 300, 40, 50));
    }

    @Test
    void aFollowerThatHasLostRecordsIsTakenAtItsWord() {
        assertThat(InSyncRule.afterFetch(BEHIND, 3, 40, 300).logEnd()).isEqualTo(3);
    }

    @Test
    void aFollowerLagsOnlyAfterTheLimit() {
        assertThat(InSyncRule.isLagging(BEHIND, 25, 150, 250))
                .as("at the limit")
                .isFalse();
        assertThat(InSyncRule.isLagging(BEHIND, 25, 150, 251)).as("past it").isTrue();
        assertThat(InSyncRule.isLagging(BEHIND, 25, Long.MAX_VALUE, 251))
                .as("with the longest limit")
                .isFalse();
    }

    @Test
    void aSilentFollowerLagsOnlyOnceItLacksSomething() {
        var silent = new Progress(25, 200, 25, 200);
        assertThat(InSyncRule.isLagging(silent, 25, 150, 9_000)).isFalse();
        assertThat(InSyncRule.isLagging(silent, 26, 150, 9_000)).isTrue();
        assertThat(InSyncRule.isLagging(Progress.unknown(0), 0, 150, 9_000))
                .as("one that has never fetched")
                .isTrue();
    }

    @Test
    void aJoinerNeedsAllThatIsCommittedAndAllThatWasInherited() {
        assertThat(InSyncRule.mayJoin(BEHIND, 10, 10)).isTrue();
        assertThat(InSyncRule.mayJoin(BEHIND, 11, 5))
                .as("below the high watermark")
                .isFalse();
        assertThat(InSyncRule.mayJoin(BEHIND, 5, 11))
                .as("below the start of the epoch")
                .isFalse();
    }

    @Property
    void aFollowerThatIsAlwaysOneFetchBehindNeverLagsHoweverLargeTheBursts(
            @ForAll @Size(max = 20) List<@LongRange(min = 1, max = 1_000_000_000) Long> bursts) {
        Progress progress = InSyncRule.afterFetch(Progress.unknown(0), 0, 0, 0);
        long end = 0;
        long now = 0;
        for (long burst : bursts) {
            now += 100;
            progress = InSyncRule.afterFetch(progress, end, end + burst, now);
            end += burst;
            assertThat(InSyncRule.isLagging(progress, end, 100, now)).isFalse();
        }
    }

    @Property
    void aFollowerIsNeverCalledCaughtUpToAMomentWhoseRecordsItLacks(
            @ForAll @Size(max = 20) List<@IntRange(max = 15) Integer> steps) {
        var endAtTime = new long[steps.size() + 1];
        Progress progress = Progress.unknown(0);
        long has = 0;
        for (int now = 1; now <= steps.size(); now++) {
            int written = steps.get(now - 1) % 4;
            int copied = steps.get(now - 1) / 4;
            endAtTime[now] = endAtTime[now - 1] + written;
            has = Math.min(has + copied, endAtTime[now]);
            progress = InSyncRule.afterFetch(progress, has, endAtTime[now], now);
            assertThat(endAtTime[(int) progress.caughtUpAt()])
                    .as("the leader's end at caughtUpAt")
                    .isLessThanOrEqualTo(has);
        }
    }
}
