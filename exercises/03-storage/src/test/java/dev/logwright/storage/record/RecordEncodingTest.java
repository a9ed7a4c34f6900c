package dev.logwright.storage.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.logwright.storage.record.CorruptBatchException.Kind;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RecordEncodingTest {
    private static final long BASE_OFFSET = 100;
    private static final long BASE_TIME = 1000;
    private static final String EXAMPLE = "12 00 0a 04 02 6b 04 68 69 00";
    private static final LogRecord EXAMPLE_RECORD = LogRecord.of(102, 1005, utf8("k"), utf8("hi"));

    @Test
    void theExampleIsTenBytes() {
        assertThat(RecordEncoding.sizeOf(EXAMPLE_RECORD, BASE_OFFSET, BASE_TIME))
                .as("the size includes the length field")
                .isEqualTo(10);
    }

    @Test
    void theExampleIsWrittenAndReadAsTheTaskShows() {
        assertEncoding("the fields follow the layout", EXAMPLE_RECORD, EXAMPLE);
    }

    @Test
    void nullAndEmptyAreDifferent() {
        String rule = "null has the length -1 (01), and empty has the length 0 (00)";
        assertEncoding(rule, LogRecord.of(100, 1000, null, new byte[0]), "0c 00 00 00 01 00 00");
        assertEncoding(rule, LogRecord.of(100, 1000, new byte[0], null), "0c 00 00 00 00 01 00");
    }

    @Test
    void aTimestampMayBeEarlierThanTheBaseOrYearsLater() {
        String rule = "the timestamp delta is a signed varlong";
        assertEncoding(rule, LogRecord.of(100, 999, null, null), "0c 00 01 00 01 01 00");
        assertEncoding(rule, LogRecord.of(100, 1000 + (1L << 40), null, null), "16 00 80 80 80 80 80 40 00 01 01 00");
    }

    @Test
    void headersKeepTheirOrderAndTheirKeysAreUtf8() {
        var headers = List.of(RecordHeader.of("é", utf8("x")), RecordHeader.of("a", null));
        assertEncoding(
                "each header is a key, measured in UTF-8 bytes, and then a value",
                new LogRecord(100, 1000, null, null, headers),
                "1c 00 00 00 01 01 04 04 c3 a9 02 78 02 61 01");
    }

    @Test
    void aLongerRecordHasALongerLengthField() {
        assertEncoding(
                "a length of 64 takes two bytes",
                LogRecord.of(100, 1000, null, new byte[58]),
                "80 01 00 00 00 01 74" + " 00".repeat(58) + " 00");
    }

    @Test
    void theAttributesAreIgnored() {
        assertThat(describe(read(Hex.parse("12 7f 0a 04 02 6b 04 68 69 00"))))
                .as("the attributes byte means nothing")
                .isEqualTo(describe(EXAMPLE_RECORD));
    }

    @Test
    void aRecordThatIsCutShortIsRefused() {
        for (int size = 0; size < 10; size++) {
            assertRefused("the buffer ends inside the record", EXAMPLE.substring(0, 3 * size));
        }
    }

    @Test
    void anImpossibleLengthIsRefused() {
        assertRefused("a record's length cannot be -1", "01 00 00 00 01 01 00");
        assertRefused("a key's length cannot be -2", "0c 00 00 00 03 01 00");
        assertRefused("a header's key cannot be null", "10 00 00 00 01 01 02 01 01");
        assertRefused("a record cannot be longer than the buffer", "fe ff ff ff 0f 00 00 00 01 01 00");
        assertRefused("a value cannot be longer than its record", "14 00 00 00 01 fe ff ff ff 0f 00");
    }

    @Test
    void theFieldsMustFillTheLengthExactly() {
        assertRefused("the length is 10, but the fields end after 9", "14 00 0a 04 02 6b 04 68 69 00 00");
        assertRefused("the length is 8, but the fields go on for 9", "10 00 0a 04 02 6b 04 68 69 00");
    }

    @Test
    void theHeaderCountMustBeInRange() {
        assertRefused("the header count cannot be -1", "0c 00 00 00 01 01 01");
        assertRefused("the header count cannot be two billion", "14 00 00 00 01 01 fe ff ff ff 0f");
        var most = Collections.nCopies(LogRecord.MAX_HEADERS, RecordHeader.of("", null));
        ByteBuffer bytes = ByteBuffer.allocate(3 * LogRecord.MAX_HEADERS);
        RecordEncoding.write(bytes, new LogRecord(100, 1000, null, null, most), BASE_OFFSET, BASE_TIME);
        assertThat(read(bytes.flip()).headers().size())
                .as("exactly MAX_HEADERS headers are allowed")
                .isEqualTo(LogRecord.MAX_HEADERS);
    }

    @Property(tries = 200)
    void recordsLaidEndToEndComeBackOneByOne(@ForAll("records") List<LogRecord> records) {
        long baseOffset = 1L << 40;
        ByteBuffer bytes = ByteBuffer.allocateDirect(16 * 1024);
        for (LogRecord record : records) {
            int start = bytes.position();
            RecordEncoding.write(bytes, record, baseOffset, BASE_TIME);
            assertThat(RecordEncoding.sizeOf(record, baseOffset, BASE_TIME))
                    .as("sizeOf is the number of bytes that write writes")
                    .isEqualTo(bytes.position() - start);
        }
        ByteBuffer in = bytes.flip().asReadOnlyBuffer();
        for (LogRecord record : records) {
            assertThat(describe(RecordEncoding.read(in, baseOffset, BASE_TIME)))
                    .as("read returns what write was given")
                    .isEqualTo(describe(record));
        }
        assertThat(in.remaining()).as("read moves the position past the record").isZero();
    }

    @Property(tries = 500)
    void aDamagedRecordIsReadOrRefusedButNothingElse(@ForAll @IntRange(max = 14) int index, @ForAll byte damage) {
        ByteBuffer bytes = Hex.parse("1c 00 00 00 01 01 04 04 c3 a9 02 78 02 61 01");
        bytes.put(index, damage);
        CorruptBatchException refusal = catchThrowableOfType(CorruptBatchException.class, () -> read(bytes));
        if (refusal == null) {
            assertThat(bytes.position())
                    .as("a record that is accepted ends where its length says")
                    .isEqualTo(1 + Varints.readInt(bytes.duplicate().clear()));
        } else {
            assertThat(refusal.kind()).as("a malformed record is invalid").isEqualTo(Kind.INVALID);
        }
    }

    @Provide
    Arbitrary<List<LogRecord>> records() {
        Arbitrary<ByteBuffer> bytes = Arbitraries.bytes()
                .array(byte[].class)
                .ofMaxSize(150)
                .map(ByteBuffer::wrap)
                .injectNull(0.2);
        Arbitrary<String> names = Arbitraries.strings().withChars("aé日").ofMaxLength(40);
        Arbitrary<RecordHeader> headers = Combinators.combine(names, bytes).as(RecordHeader::new);
        return Combinators.combine(
                        Arbitraries.longs().between(1L << 40, (1L << 40) + Integer.MAX_VALUE),
                        Arbitraries.longs().between(-1, Long.MAX_VALUE),
                        bytes,
                        bytes,
                        headers.list().ofMaxSize(3))
                .as(LogRecord::new)
                .list()
                .ofMaxSize(4);
    }

    private static void assertEncoding(String rule, LogRecord record, String expected) {
        ByteBuffer out = Hex.parse("ee".repeat(200));
        RecordEncoding.write(out, record, BASE_OFFSET, BASE_TIME);
        assertThat(Hex.of(out.flip())).as("write: " + rule).isEqualTo(expected);
        assertThat(RecordEncoding.sizeOf(record, BASE_OFFSET, BASE_TIME))
                .as("sizeOf: " + rule)
                .isEqualTo(out.remaining());
        assertThat(describe(read(Hex.amidOthers(expected)))).as("read: " + rule).isEqualTo(describe(record));
    }

    private static void assertRefused(String rule, String bytes) {
        Throwable thrown = catchThrowable(() -> read(Hex.parse(bytes)));
        String otherwise = thrown == null ? "accepted" : "threw " + thrown + " at " + placeOf(thrown);
        assertThat(thrown instanceof CorruptBatchException refusal ? "refused as " + refusal.kind() : otherwise)
                .as("%s, in [%s]", rule, bytes.strip())
                .isEqualTo("refused as INVALID");
    }

    private static String placeOf(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> "RecordEncoding.java".equals(frame.getFileName()))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .findFirst()
                .orElse("an unknown line");
    }

    private static LogRecord read(ByteBuffer in) {
        return RecordEncoding.read(in, BASE_OFFSET, BASE_TIME);
    }

    private static String describe(LogRecord record) {
        List<String> headers = record.headers().stream()
                .map(header -> header.key() + "=" + describe(header.value()))
                .toList();
        return "offset " + record.offset() + ", timestamp " + record.timestamp() + ", key " + describe(record.key())
                + ", value " + describe(record.value()) + ", headers " + headers;
    }

    private static String describe(ByteBuffer bytes) {
        return bytes == null ? "null" : "[" + Hex.of(bytes) + "]";
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
