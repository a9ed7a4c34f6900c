package dev.logwright.storage;

import static dev.logwright.storage.Machine.PARTITION;
import static dev.logwright.storage.Machine.ROOT;
import static dev.logwright.storage.Machine.TOPIC_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.DiskFile;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.FileRegion;
import dev.logwright.runtime.real.RealDisk;
import dev.logwright.runtime.simulated.DiskOperation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataDirectoryTest {
    private static final UUID OTHER_ID = new UUID(2, 2);

    private final Machine machine = new Machine(Machine.SYNCED);

    @Test
    void aDirectoryInUseIsLocked() {
        assertThatThrownBy(machine::start).isInstanceOf(StorageException.class).hasMessageContaining("is locked");
    }

    @Test
    void aDirectoryRemembersItsClusterItsPartitionsAndItsBroker() {
        String clusterId = machine.data.clusterId();
        machine.losePower();

        assertThatThrownBy(() -> DataDirectory.open(machine.environment, ROOT, 2))
                .hasMessageContaining("belongs to broker 1");

        DataDirectory data = DataDirectory.open(machine.environment, ROOT, 1);
        assertThat(data.clusterId()).isEqualTo(clusterId).hasSize(22);
        assertThat(data.partitions()).containsExactly(PARTITION);
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        machine.stop();
        SmallFile.replace(machine.disk, ROOT.resolve("meta.properties"), "logwright.format=2");
        assertThatThrownBy(machine::start).hasMessageContaining("is in format 2");
    }

    @Test
    void kafkasOwnDirectoryIsRefusedAndLeftUntouched() throws IOException {
        Path kafka = Path.of("/kafka-logs");
        machine.disk.createDirectories(kafka);
        try (DiskFile meta = machine.disk.open(kafka.resolve("meta.properties"))) {
            meta.write(UTF_8.encode("#\nnode.id=1\nversion=1\ncluster.id=abc\n"), 0);
        }
        assertThatThrownBy(() -> DataDirectory.open(machine.environment, kafka, 1))
                .hasMessageContaining("Apache Kafka");
        assertThat(machine.disk.list(kafka)).hasSize(1);
    }

    @Test
    void anotherTopicsRecordsAreSetAsideAndNeitherInheritedNorDeleted() throws IOException {
        machine.append("a=1");
        assertThat(open(PARTITION, OTHER_ID).endOffset()).isZero();
        Path stray = ROOT.resolve(TOPIC_ID + "-0.stray");
        assertThat(machine.bytesOf(stray.resolve("00000000000000000000.log")).remaining())
                .isEqualTo(70);
    }

    @Test
    void aDeletedLogCanBeMadeAgainAtOnce() throws IOException {
        machine.append("a=1");
        var region = (FileRegion) machine.log.read(0, 1, 100, true);

        CompletableFuture<Void> deleted = machine.data.deleteLog(PARTITION, TOPIC_ID);
        Log again = open(PARTITION, OTHER_ID);

        assertThat(deleted).isCompleted();
        assertThat(again.endOffset()).isZero();
        assertThatThrownBy(region::read).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> machine.append("b=2")).hasMessageContaining("is closed");
        machine.stop();
        assertThat(machine.disk.list(ROOT))
                .extracting(Disks::name)
                .containsExactly(".lock", "meta.properties", "orders-0");
    }

    @Test
    void aLateDeletionDoesNotHarmTheTopicThatHasTheNameNow() {
        machine.append("a=1");
        machine.await(machine.data.deleteLog(PARTITION, OTHER_ID));
        assertThat(machine.contents()).containsExactly("0:a=1");
    }

    @Test
    void aCrashAtAnyStepOfDeletingAndMakingAgainLeavesAWholeLogOrNone() throws IOException {
        boolean crashed = true;
        for (int step = 0; crashed; step++) {
            var run = new Machine(Machine.SYNCED, step);
            run.append("a=1");
            run.disk.faults().crashAfter(step);
            crashed = run.crashesDuring(() -> {
                run.await(run.data.deleteLog(PARTITION, TOPIC_ID));
                run.await(run.data.openLog(PARTITION, TOPIC_ID, Machine.SYNCED, reason -> {}));
            });
            run.losePower();
            run.start();
            assertThat(run.contents()).isIn(List.of(), List.of("0:a=1"));
            assertThat(run.disk.list(ROOT)).hasSize(3);
        }
    }

    @Test
    void aLogThatCouldNotBeMadeCanBeMadeLater() {
        var partition = new TopicPartition("other", 0);
        machine.disk.setCapacity(machine.disk.usedBytes());
        assertThatThrownBy(() -> open(partition, OTHER_ID)).isInstanceOf(StorageException.class);
        machine.disk.setCapacity(Long.MAX_VALUE);
        assertThat(open(partition, OTHER_ID).offlineReason()).isEmpty();
    }

    /** A file system that ignores case says of "Orders-0" just this: it exists, though it was never listed. */
    @Test
    void aNameThatExistsUnderAnotherSpellingIsNeitherSharedNorDisplaced() throws IOException {
        var twin = new TopicPartition("Orders", 0);
        machine.disk.createDirectories(ROOT.resolve("Orders-0"));
        assertThatThrownBy(() -> open(twin, OTHER_ID)).hasMessageContaining("differs only in case");
        machine.await(machine.data.deleteLog(twin, OTHER_ID));
        assertThat(machine.disk.exists(ROOT.resolve("Orders-0"))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "..", "../up", "a/b", "a\\b", "c:", "a b", "é", "a\n"})
    void anIllegalNameNeverReachesTheDisk(String name) {
        assertThat(TopicName.problem(name)).isPresent();
        assertThatThrownBy(() -> open(new TopicPartition(name, 0), OTHER_ID))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theLongestNameCanBeSetAsideAndDeletedOnARealDisk(@TempDir Path directory) {
        var longest = new TopicPartition("x".repeat(249), 99_999);
        assertThat(TopicName.problem("x".repeat(250))).isPresent();
        var environment = new Environment(
                machine.loop,
                machine.loop,
                machine.environment.random(),
                new RealDisk(),
                machine.environment.network());
        machine.data = DataDirectory.open(environment, directory.resolve("with space"), 1);

        open(longest, TOPIC_ID);
        assertThat(open(longest, OTHER_ID).offlineReason()).isEmpty();
        machine.await(machine.data.deleteLog(longest, OTHER_ID));
        machine.stop();

        assertThat(directory.resolve("with space").toFile().list())
                .containsExactlyInAnyOrder(".lock", "meta.properties", TOPIC_ID + "-99999.stray");
    }

    @Test
    void aSmallFileHoldsTheOldTextOrTheNewAfterAnyCrashAndNoticesDamage() throws IOException {
        Path file = ROOT.resolve("topics");
        for (int step = 0; step < 40; step++) {
            SmallFile.replace(machine.disk, file, "old\n");
            machine.disk.faults().crashAfter(step % 8);
            boolean crashed = machine.crashesDuring(
                    () -> assertThatCode(() -> SmallFile.replace(machine.disk, file, "né\n#crc32c="))
                            .doesNotThrowAnyException());
            machine.losePower();
            assertThat(SmallFile.read(machine.disk, file).orElseThrow()).isIn("né\n#crc32c=", crashed ? "old\n" : "");
        }
        machine.disk.flipByte(file, 0);
        assertThatThrownBy(() -> SmallFile.read(machine.disk, file)).hasMessageContaining("checksum is wrong");
    }

    @Test
    void aLogWhoseNameCouldNotBeSyncedOpensAtTheNextAttempt() {
        var other = new TopicPartition("other", 0);
        machine.disk
                .faults()
                .failWhen((operation, path) -> operation == DiskOperation.SYNC_DIRECTORY && path.equals(ROOT));
        assertThatThrownBy(() -> open(other, TOPIC_ID)).hasMessageContaining("Input/output error");
        machine.disk.faults().clear();

        assertThat(open(other, TOPIC_ID).offlineReason()).isEmpty();

        machine.disk.loseEverythingUnsynced();
        machine.start();
        assertThat(machine.data.partitions()).contains(other);
    }

    private Log open(TopicPartition partition, UUID topicId) {
        return machine.await(machine.data.openLog(partition, topicId, Machine.SYNCED, reason -> {}));
    }
}
