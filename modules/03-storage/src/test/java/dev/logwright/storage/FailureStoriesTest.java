package dev.logwright.storage;

import static dev.logwright.storage.Machine.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.simulated.DiskOperation;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Four ways in which real logs have lost or invented data, and the rule that prevents each. */
class FailureStoriesTest {
    private static final int LUCKS = 60;
    private static final List<String> UNCOMPACTED =
            List.of("0:a=1", "1:b=1", "2:a=2", "3:c=1", "4:b=2", "5:c=2", "6:z=1");
    private static final List<String> COMPACTED = List.of("2:a=2", "4:b=2", "5:c=2", "6:z=1");

    /**
     * The torn tail. The power fails while batches are on their way to the disk, and the index may have got further than
     * the data. A log that believed its files would serve garbage. The rule: verify every checksum after the known-good
     * point, cut at the first flaw, and index again what is left.
     */
    @Test
    void aTornTailIsCutAndNeverServed() throws IOException {
        long cutInAll = 0;
        for (int luck = 0; luck < LUCKS; luck++) {
            var machine = new Machine(LogConfig.DEFAULT.withSegments(1 << 20, Long.MAX_VALUE, 0), luck);
            machine.appendNumbered(5);
            machine.await(machine.log.flush());
            machine.appendNumbered(10);

            machine.losePower();
            machine.start();

            long end = machine.log.endOffset();
            assertThat(end).as("the synced records survive").isBetween(5L, 15L);
            assertThat(machine.contents())
                    .as("what is left is a prefix of what was written")
                    .isEqualTo(numbered(0, end));
            assertThat(machine.bytesOf(machine.files(".index").get(0)).remaining())
                    .as("the index has an entry for each batch but the first, and no more")
                    .isEqualTo((end - 1) * 8);
            cutInAll += machine.log.recoveryReport().cutBytes();
        }
        assertThat(cutInAll).as("some of these crashes did tear a write").isPositive();
    }

    /**
     * The vanishing segment. The log rolls, writes, syncs the new file and acknowledges. Then the power fails, and the
     * file is gone: its bytes were on the disk, but its name was not. The rule: sync the directory too.
     */
    @Test
    void aNewSegmentDoesNotVanish() {
        for (int luck = 0; luck < LUCKS; luck++) {
            var machine = new Machine(Machine.SYNCED, luck);
            while (machine.files(".log").size() < 2) {
                machine.appendNumbered(1);
            }
            long acknowledged = machine.log.endOffset();

            machine.losePower();
            machine.start();

            assertThat(machine.contents()).isEqualTo(numbered(0, acknowledged));
        }
    }

    /**
     * The full disk. A batch fits, but its index entry does not. A log that gave up at that point would leave the batch
     * in the file, and give its offset to the next one as well. The rule: the end of the log moves with the data.
     */
    @Test
    void aFullDiskNeverMakesTheLogGiveAnOffsetTwice() {
        var machine = new Machine(Machine.SYNCED.withSegments(1 << 20, Long.MAX_VALUE, 0));
        machine.append("a=1");
        long oneBatch = machine.log.sizeInBytes();
        machine.disk.setCapacity(machine.disk.usedBytes() + oneBatch + 3);

        assertThat(machine.append("b=2"))
                .as("the data fits, though its index entry does not")
                .isEqualTo(1);
        assertThatThrownBy(() -> machine.append("c=3"))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("No space");
        assertThat(machine.contents()).as("a full disk can still be read").containsExactly("0:a=1", "1:b=2");

        machine.disk.setCapacity(Long.MAX_VALUE);
        assertThat(machine.append("d=4")).isEqualTo(2);
        machine.losePower();
        machine.start();
        assertThat(machine.contents()).containsExactly("0:a=1", "1:b=2", "2:d=4");
    }

    /** Retention is the way out of a full disk, so it must not need any space itself. */
    @Test
    void retentionMakesRoomOnADiskWithNoneLeft() {
        var machine = new Machine(Machine.SYNCED.withRetention(-1, 300));
        machine.appendNumbered(20);
        machine.kill();
        machine.disk.setCapacity(machine.disk.usedBytes() - 200);
        machine.start();
        assertThatThrownBy(() -> machine.appendNumbered(1)).isInstanceOf(StorageException.class);

        machine.await(machine.log.applyRetention(20));
        machine.appendNumbered(1);

        machine.losePower();
        machine.start();
        assertThat(machine.contents()).isEqualTo(numbered(12, 21));
    }

    /**
     * The failing disk. After a failed sync the system has thrown the bytes away, and a second sync would succeed. The
     * rule: never try again, but go offline.
     */
    @Test
    void aFailedSyncTakesTheLogOffline() {
        var machine = new Machine(Machine.SYNCED);
        machine.append("a=1");
        machine.disk.faults().failNext(DiskOperation.SYNC);

        assertThatThrownBy(() -> machine.append("b=2")).isInstanceOf(StorageException.class);
        assertThatThrownBy(() -> machine.append("c=3")).hasMessageContaining("is offline");
        assertThatThrownBy(() -> machine.await(machine.log.flush())).hasMessageContaining("is offline");
        assertThat(machine.offlineCalls).singleElement().asString().contains("Input/output error");

        machine.stop();
        machine.start();
        assertThat(machine.contents()).containsExactly("0:a=1");
    }

    /**
     * The interrupted swap. Compaction replaces several segments by one, which takes many renames and deletions, and a
     * crash can come between any two. The rule: sync the replacement, record that it is complete, and only then delete;
     * recovery finishes what was recorded, and discards what was not.
     */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSwapInterruptedAtAnyStepLeavesTheOldSegmentsOrTheNew(boolean powerFails) {
        var outcomes = new LinkedHashSet<List<String>>();
        boolean crashed = true;
        for (int step = 0; crashed; step++) {
            for (int luck = 0; luck < 8; luck++) {
                Machine machine = readyToCompact(luck);
                crashed = compactionCrashesAt(step, machine);
                if (powerFails) {
                    machine.losePower();
                } else {
                    machine.kill();
                }
                outcomes.add(recoverFrom(step, machine));
            }
        }
        assertThat(outcomes).containsExactly(UNCOMPACTED, COMPACTED);
    }

    /** A killed process can leave the record of a swap unsynced. Recovery must sync it before acting on it. */
    @Test
    void theSwapSurvivesALossOfPowerDuringItsRecoveryToo() {
        boolean crashed = true;
        for (int step = 0; crashed; step++) {
            for (int luck = 0; luck < 30; luck++) {
                Machine machine = readyToCompact(luck);
                crashed = compactionCrashesAt(step, machine);
                machine.kill();
                machine.disk.faults().crashAfter(luck % 10);
                machine.crashesDuring(machine::start);
                machine.losePower();
                recoverFrom(step, machine);
            }
        }
    }

    /** Three closed segments, which compaction will merge into one. */
    private static Machine readyToCompact(long luck) {
        var machine = new Machine(Machine.COMPACTED.withSegments(150, Long.MAX_VALUE, 0), luck);
        UNCOMPACTED.forEach(record -> machine.append(record.substring(2)));
        machine.stop();
        machine.start(Machine.COMPACTED.withSegments(1_000, Long.MAX_VALUE, 0));
        return machine;
    }

    private static boolean compactionCrashesAt(int step, Machine machine) {
        machine.disk.faults().crashAfter(step);
        return machine.crashesDuring(() -> machine.await(machine.log.compact(Machine.EVERYTHING)));
    }

    private static List<String> recoverFrom(int step, Machine machine) {
        machine.start();
        assertThat(machine.log.offlineReason())
                .as("after a crash at step %d", step)
                .isEmpty();
        assertThat(machine.contents()).as("after a crash at step %d", step).isIn(UNCOMPACTED, COMPACTED);
        assertThat(machine.files(".swap")).isEmpty();
        assertThat(machine.files(".deleted")).isEmpty();
        return machine.contents();
    }
}
