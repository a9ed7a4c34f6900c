package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a log does only for replication. */
class FollowerLogTest {
    private static final LogConfig ONE_BATCH_A_SEGMENT = Machine.COMPACTED.withSegments(1, Long.MAX_VALUE, 0);

    @Test
    void aCopyKeepsItsOffsetsAndEpochAndAFilledGapSurvivesRecovery() {
        var machine = new Machine(Machine.SMALL);
        RecordBatch batch = Machine.batch(Compression.NONE, 0, "a=1");
        batch.stampBaseOffset(40);
        batch.stampLeaderEpoch(7);
        assertThatIllegalArgumentException().isThrownBy(() -> machine.log.appendCopy(batch));

        machine.log.appendCopy(RecordBatch.filler(0, 40, 3, 0));
        machine.log.appendCopy(batch);
        machine.kill();
        machine.start();
        assertThat(machine.contents()).containsExactly("40:a=1");
        assertThat(machine.log.headerFrom(39).map(BatchHeader::leaderEpoch)).contains(3);
        assertThat(machine.log.headerFrom(40).map(BatchHeader::leaderEpoch)).contains(7);
        assertThat(machine.log.headerFrom(41)).isEmpty();
    }

    /** The log runs from 5 to 12, in segments that begin at 4 and 8. */
    @ParameterizedTest
    @ValueSource(longs = {0, 4, 5, 6, 8, 12, 13, 5_000_000_000L})
    void startingAgainAnywhereSurvivesACrashAtAnyStep(long offset) {
        boolean crashed = true;
        for (int step = 0; crashed; step++) {
            for (int luck = 0; luck < 6; luck++) {
                var machine = new Machine(Machine.SYNCED, luck);
                machine.appendNumbered(12);
                machine.await(machine.log.deleteRecordsBefore(5));
                machine.disk.faults().crashAfter(step);
                crashed = machine.crashesDuring(() -> machine.await(machine.log.startAgainAt(offset)));
                if (luck % 2 == 0) {
                    machine.losePower();
                } else {
                    machine.kill();
                }
                machine.disk.faults().clear();
                machine.start();

                Log log = machine.log;
                assertThat(log.offlineReason()).as("step %d", step).isEmpty();
                assertThat(log.startOffset())
                        .as("it never claims that more was deleted")
                        .isLessThanOrEqualTo(Math.max(offset, 5));
                assertThat(log.endOffset()).isGreaterThanOrEqualTo(Math.min(offset, 12));
                assertThat(machine.contents()).isEqualTo(Machine.numbered(log.startOffset(), log.endOffset()));
                if (!crashed) {
                    assertThat(List.of(log.startOffset(), log.endOffset())).containsOnly(offset);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 4, 6, 12, 20})
    void aLogThatStartedAgainGrowsPastItsOldSegments(long offset) {
        var machine = new Machine(Machine.SYNCED);
        machine.appendNumbered(12);
        machine.await(machine.log.deleteRecordsBefore(5));
        machine.await(machine.log.startAgainAt(offset));
        machine.appendNumbered(15);
        machine.losePower();
        machine.start();
        assertThat(machine.contents()).isEqualTo(Machine.numbered(offset, offset + 15));
    }

    @Test
    void aLogCutInsideItsFirstBatchCanGoBackToThatBatchsBase() {
        var machine = new Machine(Machine.SYNCED);
        machine.append("k=0", "k=1", "k=2");
        machine.await(machine.log.deleteRecordsBefore(2));
        machine.await(machine.log.startAgainAt(0));
        machine.appendNumbered(6);
        machine.losePower();
        machine.start();
        assertThat(machine.contents()).isEqualTo(Machine.numbered(0, 6));
    }

    @Test
    void compactionLeavesTheFirstBatchOfAnEpochAsAMark() {
        var machine = new Machine(ONE_BATCH_A_SEGMENT);
        for (int epoch : new int[] {1, 1, 4, 4, 4, 4}) {
            machine.log.append(Machine.batch(Compression.NONE, 0, "a=1"), epoch);
        }
        machine.await(machine.log.compact(Machine.EVERYTHING));
        assertThat(machine.batches()).map(RecordBatch::baseOffset).containsExactly(2L, 4L, 5L);
        assertThat(machine.log.cleanedOffset()).isEqualTo(5);
    }

    @Test
    void aTombstoneOutstaysItsTimeUntilThePolicyLetsItGo() {
        var machine = new Machine(ONE_BATCH_A_SEGMENT);
        machine.append("a=1");
        machine.append("a=");
        machine.append("z=1");
        for (int round = 0; round < 3; round++) {
            machine.await(machine.log.compact(holdingTombstonesFrom(1)));
            machine.loop.advance(2_000);
        }
        assertThat(machine.contents()).containsExactly("1:a=", "2:z=1");

        machine.await(machine.log.compact(holdingTombstonesFrom(2)));
        assertThat(machine.contents()).containsExactly("2:z=1");
    }

    private static CleanerPolicy holdingTombstonesFrom(long offset) {
        return new CleanerPolicy() {
            @Override
            public long limit() {
                return Long.MAX_VALUE;
            }

            @Override
            public long tombstoneLimit() {
                return offset;
            }
        };
    }
}
