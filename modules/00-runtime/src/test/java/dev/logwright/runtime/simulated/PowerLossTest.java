package dev.logwright.runtime.simulated;

import static dev.logwright.runtime.DiskText.bytes;
import static dev.logwright.runtime.DiskText.read;
import static dev.logwright.runtime.DiskText.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.DiskFile;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Each test cuts the power under many seeds, and looks at all the states that come of it. */
class PowerLossTest {
    private static final Path ROOT = Path.of("/");
    private static final Path A = ROOT.resolve("a");
    private static final Path B = ROOT.resolve("b");

    private interface Steps {
        void run(SimulatedDisk disk) throws IOException;
    }

    @Test
    void atWorstNothingButWhatWasSyncedIsLeft() throws IOException {
        var disk = new SimulatedDisk(0);
        try (var file = disk.open(Path.of("kept"))) {
            file.write(ByteBuffer.allocate(3), 0);
            disk.syncEverything();
            file.write(ByteBuffer.allocate(3), 3);
        }
        disk.createDirectories(Path.of("lost"));

        disk.loseEverythingUnsynced();

        assertThat(disk.usedBytes()).isEqualTo(3);
        assertThat(disk.exists(Path.of("lost"))).isFalse();
    }

    @Test
    void unsyncedAppendsMeetEveryFateAndSpareWhatWasSynced() throws IOException {
        assertThat(outcomes(disk -> {
                    write(disk, A, "1111");
                    write(disk, A, "2222");
                }))
                .allMatch(state -> state.startsWith("a=old"))
                .contains("a=old11112222", "a=old", "a=old1111", "a=old111122", "a=old1111\0\0\0\0")
                .as("a later write can outlive an earlier one")
                .contains("a=old\0\0\0\0" + "2222")
                .as("garbage")
                .anyMatch(state -> !state.matches("a=old[12\0]*"));
    }

    @Test
    void anUnsyncedOverwriteHarmsOnlyItsOwnBytes() throws IOException {
        assertThat(outcomes(disk -> disk.open(A).write(bytes("X"), 1)))
                .allMatch(state -> state.matches("(?s)a=o.d"))
                .contains("a=old", "a=oXd", "a=o\0d");
    }

    @Test
    void syncedWritesAndTruncationsAlwaysSurvive() throws IOException {
        assertThat(outcomes(disk -> {
                    DiskFile file = disk.open(A);
                    file.truncate(1);
                    file.write(bytes("k"), 1);
                    file.sync();
                }))
                .containsOnly("a=ok");
    }

    @Test
    void anUnsyncedTruncationOrDeletionMayBeUndone() throws IOException {
        assertThat(outcomes(disk -> disk.open(A).truncate(1))).containsOnly("a=old", "a=o");
        assertThat(outcomes(disk -> disk.delete(A))).containsOnly("a=old", "");
    }

    @Test
    void syncingAFileDoesNotSaveItsName() throws IOException {
        assertThat(outcomes(disk -> writeAndSync(disk, B, "new"))).containsOnly("a=old", "a=old b=new");
    }

    @Test
    void syncingADirectoryDoesNotSaveItsFilesBytes() throws IOException {
        assertThat(outcomes(disk -> {
                    write(disk, B, "new");
                    disk.rename(B, A);
                    disk.syncDirectory(ROOT);
                }))
                .contains("a=new", "a=")
                .doesNotContain("a=old");
    }

    @Test
    void aRenameHappensWhollyOrNotAtAll() throws IOException {
        assertThat(outcomes(disk -> {
                    writeAndSync(disk, B, "new");
                    disk.rename(B, A);
                }))
                .containsOnly("a=old", "a=old b=new", "a=new");
    }

    @Test
    void changesToDifferentNamesSurviveInAnyOrder() throws IOException {
        assertThat(outcomes(disk -> {
                    writeAndSync(disk, B, "new");
                    disk.delete(A);
                }))
                .containsOnly("a=old", "a=old b=new", "b=new", "");
    }

    @Test
    void changesToOneNameKeepTheirOrder() throws IOException {
        assertThat(outcomes(disk -> {
                    disk.rename(A, B);
                    writeAndSync(disk, A, "new");
                }))
                .containsOnly("a=old", "b=old", "a=new b=old");
    }

    @Test
    void aDirectoryThatWasNeverSyncedCanVanishWithAllItHolds() throws IOException {
        assertThat(outcomes(disk -> {
                    disk.createDirectories(B);
                    writeAndSync(disk, B.resolve("c"), "new");
                    disk.syncDirectory(B);
                }))
                .containsOnly("a=old", "a=old b=[c=new]");
    }

    @Test
    void whatOutlivesTheProcessIsStillAtRisk() throws IOException {
        assertThat(outcomes(disk -> {
                    write(disk, A, "er");
                    disk.killProcess();
                    assertThat(read(disk, A)).isEqualTo("older");
                }))
                .contains("a=old", "a=older");
    }

    @Test
    void aFlippedByteStaysFlipped() throws IOException {
        assertThat(outcomes(disk -> {
                    write(disk, A, "er");
                    disk.flipByte(A, 0);
                    disk.flipByte(A, 4);
                    disk.open(A).sync();
                }))
                .containsOnly("a=" + (char) (0xff - 'o') + "lde" + (char) (0xff - 'r'));
    }

    @Test
    void theSameSeedDoesTheSameDamage() throws IOException {
        Steps steps = disk -> {
            write(disk, A, "some bytes");
            write(disk, B, "and some more");
        };
        assertThat(outcomes(steps)).isEqualTo(outcomes(steps));
    }

    /** Every run starts with the one synced file {@code a=old}. */
    private static List<String> outcomes(Steps steps) throws IOException {
        var states = new ArrayList<String>();
        for (int run = 0; run < 2000; run++) {
            var disk = new SimulatedDisk(Seed.value() + run);
            write(disk, A, "old");
            disk.syncEverything();
            steps.run(disk);
            disk.losePower();
            String state = describe(disk, ROOT);
            disk.losePower();
            assertThat(describe(disk, ROOT)).as("what survives is durable").isEqualTo(state);
            states.add(state);
        }
        return states.stream().distinct().toList();
    }

    private static String describe(SimulatedDisk disk, Path directory) throws IOException {
        var state = new StringJoiner(" ");
        for (Path path : disk.list(directory)) {
            String content = disk.isDirectory(path) ? "[" + describe(disk, path) + "]" : read(disk, path);
            state.add(path.getFileName() + "=" + content);
        }
        return state.toString();
    }

    private static void writeAndSync(SimulatedDisk disk, Path path, String text) throws IOException {
        try (DiskFile file = disk.open(path)) {
            file.write(bytes(text), 0);
            file.sync();
        }
    }
}
