package dev.logwright.runtime.simulated;

import static dev.logwright.runtime.DiskText.bytes;
import static dev.logwright.runtime.DiskText.read;
import static dev.logwright.runtime.DiskText.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.logwright.runtime.AlreadyLockedException;
import dev.logwright.runtime.DiskFile;
import dev.logwright.testkit.Seed;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class DiskFaultsTest {
    private static final Path A = Path.of("a");
    private static final Path B = Path.of("b");

    private final SimulatedDisk disk = new SimulatedDisk(Seed.value());

    @Test
    void handlesAndLocksDieWithTheProcess() throws IOException {
        DiskFile file = disk.open(A);
        Closeable oldLock = disk.lock(B);
        assertThat(disk.openFiles()).containsExactly(A, B);
        disk.killProcess();
        assertThat(disk.openFiles()).isEmpty();
        assertThatThrownBy(() -> file.write(bytes("late"), 0)).isInstanceOf(ClosedChannelException.class);
        disk.lock(B);
        oldLock.close();
        assertThatThrownBy(() -> disk.lock(B)).isInstanceOf(AlreadyLockedException.class);
    }

    @Test
    void aFullDiskTakesWhatFitsAndRecoversWhenSpaceIsFreed() throws IOException {
        disk.setCapacity(6);
        write(disk, B, "1234");
        assertThatThrownBy(() -> write(disk, A, "abcd")).hasMessage("No space left on device");
        assertThat(read(disk, A)).isEqualTo("ab");
        disk.open(A).write(bytes("AB"), 0);
        disk.delete(B);
        write(disk, A, "cdef");
        assertThat(read(disk, A)).isEqualTo("ABcdef");
        assertThat(disk.usedBytes()).isEqualTo(6);
    }

    @Test
    void aFailedSyncDropsTheDataAndThenPretendsAllIsWell() throws IOException {
        DiskFile file = disk.open(A);
        file.write(bytes("safe"), 0);
        file.sync();
        file.write(bytes("lost"), 4);
        disk.faults().failNext(DiskOperation.SYNC);
        assertThatThrownBy(file::sync).isInstanceOf(IOException.class);
        file.sync();
        assertThat(read(disk, A)).isEqualTo("safe");
    }

    @Test
    void aFailedWriteLeavesAnyPrefix() throws IOException {
        var left = new TreeSet<String>();
        for (int i = 0; i < 200; i++) {
            disk.faults().failNext(DiskOperation.WRITE);
            assertThatThrownBy(() -> write(disk, A, "abc")).hasMessageContaining("Input/output error");
            left.add(read(disk, A));
            disk.delete(A);
        }
        assertThat(left).containsExactly("", "a", "ab", "abc");
    }

    @Test
    void aRuleFailsWhatItPicksUntilItIsCleared() throws IOException {
        write(disk, A, "a");
        write(disk, B, "b");
        disk.faults().failWhen((operation, path) -> operation == DiskOperation.READ && path.equals(A));
        disk.killProcess();
        assertThatThrownBy(() -> read(disk, A)).hasMessageContaining("READ of a");
        assertThat(read(disk, B)).isEqualTo("b");
        disk.faults().clear();
        assertThat(read(disk, A)).isEqualTo("a");
    }

    @Test
    void aSweepCrashesAtEveryChangeAndThenLetsTheProcedureFinish() {
        var sites = new ArrayList<String>();
        for (int changes = 0; changes <= 7; changes++) {
            var fresh = new SimulatedDisk(Seed.value());
            fresh.faults().crashAfter(changes);
            Throwable crash = catchThrowable(() -> {
                try (DiskFile file = fresh.open(A)) {
                    file.write(bytes("abc"), 0);
                    file.read(bytes("..."), 0);
                    file.truncate(1);
                    file.sync();
                }
                fresh.rename(A, B);
                fresh.syncDirectory(Path.of("."));
                fresh.delete(B);
            });
            sites.add(fresh.faults().hasCrashed() ? crash.getMessage().replace("the process died at ", "") : "none");
        }
        assertThat(sites)
                .containsExactly(
                        "CREATE of a",
                        "WRITE of a",
                        "TRUNCATE of a",
                        "SYNC of a",
                        "RENAME of a",
                        "SYNC_DIRECTORY of .",
                        "DELETE of b",
                        "none");
    }

    @Test
    void aCrashedProcessCannotTidyUp() throws IOException {
        DiskFile file = disk.open(A);
        file.write(bytes("abc"), 0);
        disk.faults().crashAfter(0);
        assertThatThrownBy(file::sync).isInstanceOf(SimulatedCrash.class);
        assertThatThrownBy(() -> file.write(bytes("overwritten"), 0)).isInstanceOf(SimulatedCrash.class);
        assertThatThrownBy(() -> disk.delete(A)).isInstanceOf(SimulatedCrash.class);
        disk.killProcess();
        assertThat(read(disk, A)).isEqualTo("abc");
    }

    @Test
    void windowsWillNotMoveReplaceOrDeleteWhatIsOpen() throws IOException {
        Path held = A.resolve("held");
        Path other = A.resolve("other");
        disk.createDirectories(A);
        write(disk, other, "");
        disk.open(held);
        assertThatThrownBy(() -> disk.delete(held)).hasMessageContaining("is open");
        assertThatThrownBy(() -> disk.rename(held, other)).hasMessageContaining("is open");
        assertThatThrownBy(() -> disk.rename(other, held)).hasMessageContaining("is open");
        assertThatThrownBy(() -> disk.rename(A, B)).hasMessageContaining("is open");
    }

    @Test
    void withoutWindowsRulesAHandleFollowsItsFile() throws IOException {
        disk.setWindowsRules(false);
        DiskFile file = disk.open(A);
        disk.rename(A, B);
        file.write(bytes("moved"), 0);
        assertThat(read(disk, B)).isEqualTo("moved");
        disk.delete(B);
        assertThat(file.size()).isEqualTo(5);
    }
}
