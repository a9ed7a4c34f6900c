package dev.logwright.storage.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class HeaderEncodingTest {
    private static final String HEADER = "0000000000000064 0000003b 00000005 02 1eed0998 0010 00000002"
            + " 00000000000003e8 00000000000003ed 0000000000000007 0003 00000028 00000001";
    private static final String RECORD = "12 00 0a 04 02 6b 04 68 69 00";
    private static final String BATCH = HEADER + RECORD;
    private static final int CHECKSUM = 0x1eed0998;
    private static final BatchHeader EXAMPLE =
            new BatchHeader(100, 71, 5, CHECKSUM, (short) 0x10, 2, 1000, 1005, 7, (short) 3, 40, 1);

    @Test
    void theExampleIsReadAsTheTaskShows() {
        assertThat(HeaderEncoding.read(Hex.parse(BATCH)))
                .as("the fields follow the layout, and sizeInBytes is the length plus 12")
                .isEqualTo(EXAMPLE);
    }

    @Test
    void theExampleIsWrittenAsTheTaskShows() {
        ByteBuffer batch = Hex.parse("ff".repeat(61) + RECORD);
        HeaderEncoding.write(batch, EXAMPLE);
        assertThat(Hex.of(batch.clear()))
                .as("the fields follow the layout, and the length is sizeInBytes less 12")
                .isEqualTo(Hex.of(Hex.parse(BATCH)));
    }

    @Test
    void theExampleHasTheChecksumThatTheTaskShows() {
        assertThat(Integer.toHexString(HeaderEncoding.checksum(Hex.parse(BATCH))))
                .as("the checksum is the CRC32C of everything from byte 21 on")
                .isEqualTo("1eed0998");
    }

    @Test
    void aHeaderIsReadWithoutItsRecords() {
        assertThat(HeaderEncoding.read(Hex.parse(HEADER)))
                .as("61 bytes are enough")
                .isEqualTo(EXAMPLE);
    }

    @Test
    void aBatchMayLieAnywhereInAnyKindOfBuffer() {
        String rule = "the batch runs from the buffer's position to its limit";
        assertThat(HeaderEncoding.read(Hex.amidOthers(BATCH).asReadOnlyBuffer()))
                .as("read: " + rule)
                .isEqualTo(EXAMPLE);
        assertThat(HeaderEncoding.checksum(Hex.amidOthers(BATCH).asReadOnlyBuffer()))
                .as("checksum: " + rule)
                .isEqualTo(CHECKSUM);
        ByteBuffer target = Hex.amidOthers("ff".repeat(61) + RECORD);
        HeaderEncoding.write(target, EXAMPLE);
        assertThat(Hex.of(target.clear()))
                .as("write: " + rule)
                .isEqualTo(Hex.of(Hex.amidOthers(BATCH).clear()));
    }

    @Test
    void thePositionAndLimitStayWhereTheyWere() {
        assertUnmoved("read", HeaderEncoding::read);
        assertUnmoved("write", batch -> HeaderEncoding.write(batch, EXAMPLE));
        assertUnmoved("checksum", HeaderEncoding::checksum);
    }

    @Test
    void aHeaderThatIsCutShortIsDamaged() {
        for (int size : new int[] {60, 17, 0}) {
            assertThat(verdictOn(Hex.amidOthers(BATCH).limit(3 + size)))
                    .as("only %d of the header's 61 bytes remain", size)
                    .isEqualTo("DAMAGED");
        }
    }

    @Test
    void anImpossibleLengthIsDamage() {
        for (int length : new int[] {48, 0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE - 11, Integer.MAX_VALUE}) {
            assertThat(verdictOn(Hex.parse(BATCH).putInt(8, length)))
                    .as("a length of %d makes a batch of %d bytes", length, length + 12L)
                    .isEqualTo("DAMAGED");
        }
    }

    @Test
    void theSmallestAndLargestLengthsAreAccepted() {
        for (int length : new int[] {49, Integer.MAX_VALUE - 12}) {
            assertThat(verdictOn(Hex.parse(BATCH).putInt(8, length)))
                    .as("a length of %d makes a batch of %d bytes", length, length + 12L)
                    .isEqualTo("accepted");
        }
    }

    @Test
    void anotherFormatIsInvalid() {
        for (byte magic : new byte[] {0, 1, 3, -1}) {
            assertThat(verdictOn(Hex.parse(BATCH).put(16, magic)))
                    .as("the magic is %d, and must be 2", magic)
                    .isEqualTo("INVALID");
        }
    }

    @Test
    void theZerosThatACrashLeavesAreDamageAndNotAnOldFormat() {
        assertThat(verdictOn(ByteBuffer.allocate(61)))
                .as("the length is checked before the magic")
                .isEqualTo("DAMAGED");
    }

    @Property(tries = 300)
    void everyHeaderComesBackAsItWasWritten(
            @ForAll long wide, @ForAll int medium, @ForAll short narrow, @ForAll @IntRange(min = 61) int size) {
        var header = new BatchHeader(
                wide,
                size,
                medium,
                ~medium,
                narrow,
                medium + 1,
                ~wide,
                wide + 1,
                wide - 1,
                (short) ~narrow,
                medium - 1,
                medium + 2);
        ByteBuffer batch = ByteBuffer.allocate(61);
        HeaderEncoding.write(batch, header);
        assertThat(HeaderEncoding.read(batch))
                .as("read returns what write was given")
                .isEqualTo(header);
    }

    @Property
    void theChecksumSeesEveryBitFromByte21OnAndNoneBefore(
            @ForAll @IntRange(max = 70) int index, @ForAll @IntRange(max = 7) int bit) {
        ByteBuffer batch = Hex.parse(BATCH);
        batch.put(index, (byte) (batch.get(index) ^ (1 << bit)));
        assertThat(HeaderEncoding.checksum(batch) != CHECKSUM)
                .as("whether the checksum changes when byte %d does", index)
                .isEqualTo(index >= 21);
    }

    private static void assertUnmoved(String method, Consumer<ByteBuffer> call) {
        ByteBuffer batch = Hex.amidOthers(BATCH);
        call.accept(batch);
        assertThat(List.of(batch.position(), batch.limit()))
                .as("%s leaves the position and the limit alone", method)
                .isEqualTo(List.of(3, 74));
    }

    private static String verdictOn(ByteBuffer batch) {
        CorruptBatchException refusal =
                catchThrowableOfType(CorruptBatchException.class, () -> HeaderEncoding.read(batch));
        return refusal == null ? "accepted" : refusal.kind().name();
    }
}
