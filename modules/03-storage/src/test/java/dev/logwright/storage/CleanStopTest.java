package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** After a clean stop a loss of power leaves nothing to repair, however odd the log's past. */
class CleanStopTest {
    @Test
    void aRefusedWriteStaysUndoneThoughTheProcessThatUndidItWasKilled() {
        for (long seed = 0; seed < 50; seed++) {
            var machine = new Machine(Machine.SMALL, seed);
            machine.appendNumbered(2);
            machine.stop();
            machine.start();
            machine.disk.setCapacity(machine.disk.usedBytes() + 10);
            assertThatThrownBy(() -> machine.append("k=no room")).isInstanceOf(StorageException.class);
            machine.disk.setCapacity(Long.MAX_VALUE);
            machine.kill();
            machine.start();
            // The segment is closed with no further write, so bytes that came back to it would count as damage.
            machine.append("k=" + "x".repeat(300));

            assertNothingToRepair(machine);
        }
    }

    @Test
    void aRollRemovesASegmentThatHasNothingLeftToRead() {
        var machine = new Machine(Machine.SMALL);
        machine.appendNumbered(3);
        machine.await(machine.log.deleteRecordsBefore(2));
        machine.await(machine.log.truncateTo(2));
        machine.append("k=" + "x".repeat(300));

        assertNothingToRepair(machine);
        assertThat(machine.files(".log")).hasSize(1);
    }

    private static void assertNothingToRepair(Machine machine) {
        machine.stop();
        machine.losePower();
        machine.start();
        assertThat(machine.log.offlineReason()).isEmpty();
        assertThat(machine.log.recoveryReport()).isEqualTo(RecoveryReport.NOTHING);
    }
}
