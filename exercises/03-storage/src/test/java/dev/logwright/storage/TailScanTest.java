package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.DiskFile;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TailScanTest {
    /** Every batch here has two records, and this many bytes. */
    private static final int BATCH = batches(0).length;

    private final List<Long> seen = new ArrayList<>();

    @Test
    void goodBatchesAreShownInOrderUpToTheEnd() throws IOException {
        assertThat(scan(batches(10, 12, 14), 0, 10))
                .as("the position after the last batch")
                .isEqualTo(3 * BATCH);
        assertThat(seen).as("the base offsets shown to onGood").containsExactly(10L, 12L, 14L);
    }

    @Test
    void theScanBeginsAtTheKnownGoodPoint() throws IOException {
        assertThat(scan(batches(10, 12, 14), BATCH, 12))
                .as("positions count from the start of the file")
                .isEqualTo(3 * BATCH);
        assertThat(seen).as("what is before the known-good point is not shown").containsExactly(12L, 14L);
        assertThat(scan(batches(10), BATCH, 12))
                .as("with nothing to scan, the end is where it began")
                .isEqualTo(BATCH);
    }

    @Test
    void aBatchThatWasCutShortIsNotGood() throws IOException {
        assertThat(scan(Arrays.copyOf(batches(10, 12), BATCH + 30), 0, 10))
                .as("cut in its header")
                .isEqualTo(BATCH);
        assertThat(scan(Arrays.copyOf(batches(10, 12), 2 * BATCH - 1), 0, 10))
                .as("cut in its records")
                .isEqualTo(BATCH);
    }

    @Test
    void nothingAfterABadBatchIsGoodHoweverItLooks() throws IOException {
        byte[] file = batches(10, 12, 14);
        file[2 * BATCH - 2] ^= 1;
        assertThat(scan(file, 0, 10))
                .as("the second batch does not match its checksum")
                .isEqualTo(BATCH);
        assertThat(seen).as("neither it nor the third is shown").containsExactly(10L);
    }

    @Test
    void aBatchWithTheWrongOffsetIsNotGoodThoughItsChecksumIs() throws IOException {
        assertThat(scan(batches(10, 13), 0, 10))
                .as("offset 12 is due, and 13 is too great")
                .isEqualTo(BATCH);
        assertThat(scan(batches(10, 11), 0, 10))
                .as("offset 12 is due, and 11 is too small")
                .isEqualTo(BATCH);
        assertThat(scan(batches(10, 12), 0, 8))
                .as("the first batch is checked too")
                .isZero();
    }

    @Test
    void aLengthOfGarbageDoesNotOverflow() throws IOException {
        byte[] file = batches(10, 12);
        ByteBuffer.wrap(file).putInt(BATCH + 8, Integer.MAX_VALUE - 12);
        assertThat(scan(file, 0, 10))
                .as("a position plus a size can exceed an int")
                .isEqualTo(BATCH);
    }

    @Test
    void aLongTailDoesNotOverflowTheStack() throws IOException {
        byte[] file = batches(LongStream.range(0, 30_000).map(i -> 2 * i).toArray());
        assertThat(scan(file, 0, 0)).as("the end of 30,000 good batches").isEqualTo(file.length);
    }

    @Property(tries = 300)
    void whereverAWriteIsTornExactlyTheWholeBatchesBeforeItAreKept(
            @ForAll @IntRange(max = 400) int tornAt, @ForAll boolean fileHasGrown, @ForAll long seed)
            throws IOException {
        byte[] written = batches(0, 2, 4, 6, 8, 10);
        var found = new byte[fileHasGrown ? written.length : tornAt];
        new SplittableRandom(seed).nextBytes(found);
        System.arraycopy(written, 0, found, 0, tornAt);
        int whole = Arrays.mismatch(written, found) / BATCH;
        seen.clear();

        assertThat(scan(found, 0, 0))
                .as("the end of the batches that are whole")
                .isEqualTo(whole * BATCH);
        assertThat(seen).as("the batches shown to onGood").hasSize(whole);
    }

    private int scan(byte[] bytes, int position, long nextOffset) throws IOException {
        Path path = Path.of("/segment.log");
        try (DiskFile file = new SimulatedDisk(0).open(path)) {
            file.write(ByteBuffer.wrap(bytes), 0);
            return TailScan.scan(
                    BatchFile.whole(path, file), position, nextOffset, batch -> seen.add(batch.baseOffset()));
        }
    }

    private static byte[] batches(long... baseOffsets) {
        RecordBatch batch = new BatchBuilder(Compression.NONE)
                .append(0, null, new byte[] {1})
                .append(0, null, new byte[] {2})
                .build();
        ByteBuffer bytes = ByteBuffer.allocate(baseOffsets.length * batch.sizeInBytes());
        for (long baseOffset : baseOffsets) {
            batch.stampBaseOffset(baseOffset);
            bytes.put(batch.buffer());
        }
        return bytes.array();
    }
}
