package dev.logwright.storage;

import static dev.logwright.storage.Machine.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.FileRegion;
import dev.logwright.runtime.simulated.DiskOperation;
import dev.logwright.storage.record.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What no crash can explain is reported, and left exactly as it is. Twelve records here make three segments. */
class DamageTest {
    private final Machine machine = new Machine(Machine.SMALL);
    private List<Path> segments;

    @BeforeEach
    void writeThreeSegmentsAndStop() {
        machine.appendNumbered(12);
        machine.stop();
        segments = machine.files(".log");
        assertThat(segments).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aMissingSegmentTakesTheLogOffline(int which) throws IOException {
        machine.disk.delete(segments.get(which));
        machine.start();
        assertOffline(segments.get(which) + " is missing");
        assertThat(machine.files(".log")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aShortenedSegmentTakesTheLogOfflineAndIsNotCut(int which) throws IOException {
        machine.shorten(segments.get(which), 5);
        ByteBuffer left = machine.bytesOf(segments.get(which));
        machine.start();
        assertOffline("but was synced with");
        assertThat(machine.bytesOf(segments.get(which))).isEqualTo(left);
    }

    @Test
    void noFlippedByteIsServedExceptInTheLeaderEpochWhichNoChecksumCovers() throws IOException {
        int size = machine.bytesOf(segments.get(1)).remaining();
        for (int position = 0; position < size; position++) {
            int inBatch = position % (size / 4);
            if (inBatch < 12 || inBatch >= 16) {
                machine.disk.flipByte(segments.get(1), position);
                machine.start();
                assertThatThrownBy(machine::contents).as("byte %d", position).isInstanceOf(StorageException.class);
                assertOffline("is damaged at byte");
                machine.stop();
                machine.disk.flipByte(segments.get(1), position);
            }
        }
    }

    @Test
    void theCleanerReportsDamageRatherThanCopyingIt() throws IOException {
        machine.disk.flipByte(segments.get(0), 65);
        machine.start(Machine.COMPACTED);
        assertThatThrownBy(() -> machine.await(machine.log.compact(Machine.EVERYTHING)))
                .isInstanceOf(StorageException.class);
        assertOffline("does not match its checksum");
        assertThat(machine.files(".log")).isEqualTo(segments);
    }

    @Test
    void aSegmentShortenedUnderAReaderTakesTheLogOffline() throws IOException {
        machine.start();
        var region = (FileRegion) machine.log.read(0, 12, 1_000, true);
        machine.shorten(segments.get(0), region.size());
        assertThatThrownBy(() -> region.transferTo(0, Channels.newChannel(new ByteArrayOutputStream())))
                .isInstanceOf(IOException.class);
        assertOffline("ends before");
    }

    @ParameterizedTest
    @ValueSource(strings = {".index", ".timeindex"})
    void missingShortenedAndGarbledIndexesAreRebuilt(String extension) throws IOException {
        List<Path> indexes = machine.files(extension);
        var original = new ArrayList<ByteBuffer>();
        for (Path index : indexes) {
            original.add(machine.bytesOf(index));
        }
        machine.disk.delete(indexes.get(0));
        machine.shorten(indexes.get(1), 1);
        machine.disk.flipByte(indexes.get(2), 7);

        machine.start();

        assertThat(machine.log.recoveryReport().repairs()).hasSize(3).allMatch(repair -> repair.startsWith("rebuilt"));
        for (int i = 0; i < indexes.size(); i++) {
            assertThat(machine.bytesOf(indexes.get(i))).isEqualTo(original.get(i));
        }
    }

    @Test
    void withoutItsCheckpointAFlawlessLogOpensAndAFlawedOneIsNotCut() throws IOException {
        machine.disk.flipByte(machine.files("checkpoint").get(0), 3);
        machine.start();
        assertThat(machine.contents()).isEqualTo(numbered(0, 12));
        machine.stop();

        machine.disk.delete(machine.files("checkpoint").get(0));
        machine.disk.flipByte(segments.get(0), 65);
        machine.start();
        assertOffline("has no good batch at byte 0");
        assertThat(machine.files(".log")).isEqualTo(segments);
    }

    @Test
    void oneDamagedPartitionDoesNotKeepAnotherFromOpening() throws IOException {
        machine.disk.delete(segments.get(0));
        machine.start();
        Log other = machine.await(
                machine.data.openLog(new TopicPartition("orders", 1), Machine.TOPIC_ID, Machine.SMALL, reason -> {}));
        assertThat(other.append(Machine.batch(Compression.NONE, 0, "a=1"), 0).baseOffset())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 65})
    void salvageKeepsWhatIsGoodSavesTheRestAndReusesNoOffset(int byteOfBatch) throws IOException {
        int size = machine.bytesOf(segments.get(0)).remaining();
        machine.disk.flipByte(segments.get(0), size / 2 + byteOfBatch);
        machine.disk.delete(segments.get(2));
        machine.disk.delete(machine.files("partition.properties").get(0));
        machine.disk.open(Machine.DIRECTORY.resolve("salvage")).close();

        machine.start();

        assertThat(machine.contents()).containsExactly("0:k=0", "1:k=1", "4:k=4", "5:k=5", "6:k=6", "7:k=7");
        assertThat(machine.log.recoveryReport().repairs())
                .contains("has no records from offset 2 to 3", "has no records from offset 8 to 11");
        assertThat(machine.bytesOf(machine.files(".damaged").get(0)).remaining())
                .isEqualTo(size / 2);
        assertThat(machine.files("salvage")).isEmpty();
        assertThat(machine.batches())
                .as("a batch carries consumers over the hole at the end")
                .last()
                .extracting(batch -> batch.nextOffset())
                .isEqualTo(12L);
        assertThat(machine.append("k=new")).isEqualTo(12);
    }

    @Test
    void salvageTakesTheGapsOfCompactionForWhatTheyAre() throws IOException {
        machine.start(Machine.COMPACTED);
        machine.await(machine.log.compact(Machine.EVERYTHING));
        machine.stop();
        machine.disk.open(Machine.DIRECTORY.resolve("salvage")).close();
        machine.start();
        assertThat(machine.contents()).isEqualTo(numbered(7, 12));
    }

    @Test
    void aFailedSendTakesTheLogOfflineOnlyIfTheFileIsToBlame() throws IOException {
        machine.start();
        var region = (FileRegion) machine.log.read(0, Long.MAX_VALUE, 1000, true);
        WritableByteChannel socket = Channels.newChannel(OutputStream.nullOutputStream());
        socket.close();
        assertThatThrownBy(() -> region.transferTo(0, socket)).isInstanceOf(IOException.class);
        assertThat(machine.log.offlineReason()).isEmpty();

        machine.disk.faults().failWhen((operation, path) -> operation == DiskOperation.READ);
        assertThatThrownBy(() -> region.transferTo(0, socket)).isInstanceOf(IOException.class);
        assertOffline("Input/output error");
    }

    private void assertOffline(String reason) {
        machine.loop.advance(0);
        assertThat(machine.log.offlineReason().orElse("online")).contains(reason);
        assertThat(machine.offlineCalls).last().asString().contains(reason);
        assertThatThrownBy(() -> machine.append("k=v")).isInstanceOf(StorageException.class);
    }
}
