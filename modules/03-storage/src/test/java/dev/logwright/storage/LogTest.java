package dev.logwright.storage;

import static dev.logwright.storage.Machine.batch;
import static dev.logwright.storage.Machine.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.simulated.DiskOperation;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LogTest {
    private final Machine machine = new Machine(Machine.SMALL);
    private final Log log = machine.log;

    @Test
    void anAppendStampsItsBatchWithTheNextOffsetsAndTheEpoch() {
        machine.append("a=1", "b=2");
        RecordBatch batch = batch(Compression.NONE, 5, "c=3", "d=4");

        assertThat(log.append(batch, 7).baseOffset()).isEqualTo(2);

        assertThat(log.endOffset()).isEqualTo(4);
        assertThat(batch.header().leaderEpoch()).isEqualTo(7);
        assertThat(machine.batches().get(1).buffer()).isEqualTo(batch.buffer());
    }

    @Test
    void theIndexesAreInKafkasFormats() throws IOException {
        machine.appendNumbered(4);
        for (int time = 1; time <= 3; time++) {
            log.append(batch(Compression.NONE, time, "a=1"), 0);
        }
        assertThat(machine.files(".log").get(1).getFileName()).hasToString("00000000000000000004.log");
        assertThat(machine.bytesOf(machine.files(".index").get(1)))
                .isEqualTo(ByteBuffer.allocate(8).putInt(2).putInt(140).flip());
        assertThat(machine.bytesOf(machine.files(".timeindex").get(1)))
                .isEqualTo(ByteBuffer.allocate(12).putLong(3).putInt(2).flip());
    }

    @Test
    void aReadFillsItsLimitWithWholeBatches() {
        machine.appendNumbered(4);
        assertThat(Machine.batchesOf(log.read(0, 4, 3 * 70 - 1, false))).hasSize(2);
        assertThat(Machine.batchesOf(log.read(0, 4, 3 * 70, false))).hasSize(3);
        assertThatThrownBy(() -> log.read(5, 9, 100, true)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aConsumerThatKeepsUpCostsNoDiskReadsButItsOwn() {
        machine.appendNumbered(7);
        machine.disk.faults().failWhen((operation, path) -> operation == DiskOperation.READ);
        assertThat(log.read(5, 7, 1_000, true).size()).isEqualTo(140);
        assertThat(log.bytesAvailable(5, 7, 100)).isEqualTo(100);
    }

    @ParameterizedTest
    @EnumSource(Compression.class)
    void aTimeIsFoundInsideACompressedBatch(Compression codec) {
        var builder = new BatchBuilder(codec);
        LongStream.of(100, 300, 200, 400).forEach(time -> builder.append(time, null, new byte[10]));
        log.append(builder.build(), 9);

        assertThat(log.offsetForTime(200)).contains(new TimestampedOffset(1, 300, 9));
        assertThat(log.offsetForTime(301)).contains(new TimestampedOffset(3, 400, 9));
        assertThat(log.offsetForTime(401)).isEmpty();
    }

    @Test
    void appendsThatWaitTogetherShareASync() {
        log.reconfigure(LogConfig.DEFAULT.withFlush(1, Long.MAX_VALUE));
        List<Path> syncs = watchSyncs();
        List<CompletableFuture<Void>> acks = IntStream.range(0, 100)
                .mapToObj(i -> log.append(batch(Compression.NONE, 0, "a=1"), 0).acknowledgeable())
                .toList();

        assertThat(acks).noneMatch(CompletableFuture::isDone);
        acks.forEach(machine::await);
        assertThat(syncs).hasSize(1);
    }

    @Test
    void flushMessagesCountsRecords() {
        log.reconfigure(LogConfig.DEFAULT.withFlush(3, Long.MAX_VALUE));
        List<Path> syncs = watchSyncs();
        machine.append("a=1", "b=2");
        assertThat(syncs).isEmpty();
        machine.append("c=3");
        assertThat(syncs).hasSize(1);
    }

    @Test
    void flushMsSyncsAnIdleLogEvenIfItWasSetAfterTheAppend() {
        List<Path> syncs = watchSyncs();
        machine.append("a=1");
        log.reconfigure(log.config().withFlush(Long.MAX_VALUE, 500));
        machine.loop.advance(499);
        assertThat(syncs).isEmpty();
        machine.loop.advance(20);
        assertThat(syncs).hasSize(1);
    }

    @Test
    void theKnownGoodPointAdvancesByItself() {
        machine.appendNumbered(2);
        machine.loop.advance(31_000);
        machine.appendNumbered(1);
        machine.kill();
        machine.start();
        assertThat(machine.log.recoveryReport()).isEqualTo(new RecoveryReport(70, 0, List.of()));
    }

    @Test
    void retentionByTimeCanEmptyTheLogButNotResetItsOffsets() {
        log.reconfigure(Machine.SMALL.withRetention(1_000, -1));
        machine.appendNumbered(6);
        machine.loop.advance(1_001);

        machine.await(log.applyRetention(5));
        assertThat(machine.contents()).as("the upper bound holds it back").isEqualTo(numbered(4, 6));
        machine.await(log.applyRetention(6));
        assertThat(log.sizeInBytes()).isZero();

        machine.losePower();
        machine.start();
        assertThat(machine.append("a=1")).isEqualTo(6);
    }

    @Test
    void retentionFreesWhatItCanEvenIfNoNewSegmentCanBeMade() {
        log.reconfigure(Machine.SMALL.withRetention(-1, 0));
        machine.appendNumbered(6);
        machine.loop.advance(100);
        machine.disk.faults().failWhen((operation, path) -> operation == DiskOperation.CREATE);
        machine.await(log.applyRetention(6));
        assertThat(log.sizeInBytes()).isEqualTo(2 * 70);

        machine.disk.faults().clear();
        machine.await(log.applyRetention(6));
        assertThat(log.sizeInBytes()).isZero();
    }

    @Test
    void recordsWithoutTimestampsAgeFromTheirAppend() {
        log.reconfigure(Machine.SMALL.withRetention(1_000, -1));
        log.append(batch(Compression.NONE, BatchHeader.NO_TIMESTAMP, "a=1"), 0);
        machine.await(log.applyRetention(1));
        assertThat(log.startOffset()).isZero();
        machine.loop.advance(1_001);
        machine.await(log.applyRetention(1));
        assertThat(log.startOffset()).isEqualTo(1);
    }

    @Test
    void deletedRecordsStayDeletedThroughALossOfPower() {
        machine.appendNumbered(10);
        machine.await(log.deleteRecordsBefore(6));
        machine.losePower();
        machine.start();
        assertThat(machine.contents()).isEqualTo(numbered(6, 10));
        assertThat(machine.files(".log")).hasSize(2);
    }

    @Test
    void aDeletedSegmentLastsUntilItsLastReaderIsDone() {
        machine.appendNumbered(6);
        Chunk first = log.read(0, 6, 1_000, true);
        Chunk second = log.read(0, 6, 1_000, true);
        machine.await(log.deleteRecordsBefore(4));
        first.release();
        first.release();
        machine.loop.advance(100);

        assertThat(Machine.batchesOf(second)).hasSize(4);
        machine.loop.advance(100);
        assertThat(machine.files(".deleted")).isEmpty();
    }

    @Test
    void anAppendDuringATruncationIsABug() {
        machine.appendNumbered(3);
        CompletableFuture<Void> truncated = log.truncateTo(1);
        assertThatThrownBy(() -> machine.append("a=1")).isInstanceOf(IllegalStateException.class);
        machine.await(truncated);
        assertThat(machine.append("a=1")).isEqualTo(1);
    }

    @Test
    void openFilesStayBoundedHoweverManySegmentsThereAre() {
        log.reconfigure(Machine.SMALL.withSegments(1, Long.MAX_VALUE, 0));
        machine.appendNumbered(700);
        assertThat(machine.contents()).isEqualTo(numbered(0, 700));
        assertThat(machine.disk.openFiles()).hasSizeLessThanOrEqualTo(513);
    }

    @Test
    void runningOutOfFileHandlesRefusesWorkButLeavesTheLogOnline() {
        machine.appendNumbered(4);
        machine.disk
                .faults()
                .failWhen((operation, path) -> operation == DiskOperation.OPEN || operation == DiskOperation.CREATE);
        assertThatThrownBy(() -> machine.appendNumbered(1)).isInstanceOf(StorageException.class);
        assertThatThrownBy(() -> machine.await(log.flush())).isInstanceOf(StorageException.class);

        machine.disk.faults().clear();
        machine.await(log.flush());
        machine.losePower();
        machine.start();
        assertThat(machine.contents()).isEqualTo(numbered(0, 4));
    }

    private List<Path> watchSyncs() {
        var syncs = new ArrayList<Path>();
        machine.disk.faults().failWhen((operation, path) -> {
            if (operation == DiskOperation.SYNC) {
                syncs.add(path);
            }
            return false;
        });
        return syncs;
    }
}
