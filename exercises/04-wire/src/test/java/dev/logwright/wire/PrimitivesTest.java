package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PrimitivesTest {
    private static final List<Boolean> BOTH_FORMS = List.of(false, true);

    @Test
    void aClassicLengthIsFourBytes() {
        var bytes = new WireBytes().hex("length = 300", "00 00 01 2c");
        bytes.assertWrittenBy("a classic length is an int32", out -> Primitives.writeLength(out, 300, false));
        bytes.assertRead("a classic length is an int32", in -> Primitives.readLength(in, false), 300, 300);
    }

    @Test
    void aCompactLengthIsAVarintOfOneMore() {
        String rule = "a compact length is an unsigned varint of the length + 1";
        var bytes = new WireBytes().hex("length + 1 = 128", "80 01");
        bytes.assertWrittenBy(rule, out -> Primitives.writeLength(out, 127, true));
        bytes.assertRead(rule, in -> Primitives.readLength(in, true), 127, 127);
    }

    @Test
    void aStringIsItsLengthAndThenItsBytes() {
        checkString("a classic string has an int16 length", "logs", false);
        checkString("a compact string has a compact length", "logs", true);
    }

    @Test
    void aStringsLengthCountsBytesNotCharacters() {
        BOTH_FORMS.forEach(compact -> checkString("the length is that of the UTF-8", "caf\u00e9", compact));
    }

    @Test
    void nullIsNotTheSameAsEmpty() {
        for (boolean compact : BOTH_FORMS) {
            checkString("null has the length -1", null, compact);
            checkString("an empty string has the length 0", "", compact);
            checkLength(-1, compact);
            checkLength(0, compact);
        }
    }

    @Test
    void aLengthBelowMinusOneIsRefused() {
        String rule = "only -1 means null";
        new WireBytes().int32("length", -2).assertRefused(rule, in -> Primitives.readLength(in, false));
        new WireBytes().int16("length", -2).assertRefused(rule, in -> Primitives.readString(in, false));
    }

    @Test
    void aLengthBeyondTheEndOfTheInputIsRefused() {
        for (boolean compact : BOTH_FORMS) {
            for (int claimed : List.of(3, 2_000_000_000)) {
                length(claimed, compact)
                        .hex("all that follows", "61 62")
                        .assertRefused(
                                "a length cannot be more than the bytes that remain after it",
                                in -> Primitives.readLength(in, compact));
            }
        }
    }

    @Test
    void inputThatEndsInsideALengthIsRefused() {
        for (boolean compact : BOTH_FORMS) {
            WireBytes bytes = length(200, compact);
            for (int cut = 0; cut < bytes.size(); cut++) {
                bytes.assertRefusedIfCutAt(cut, "the input may end anywhere", in -> Primitives.readLength(in, compact));
            }
        }
    }

    @Test
    void aCompactLengthThatDoesNotFitAnIntIsRefused() {
        new WireBytes()
                .hex("length + 1 = 4294967295", "ff ff ff ff 0f")
                .assertRefused("this length is not -2, it is enormous", in -> Primitives.readLength(in, true));
    }

    @Test
    void bytesThatAreNotUtf8AreRefused() {
        new WireBytes()
                .int16("length", 4)
                .hex("Latin-1, not UTF-8", "63 61 66 e9")
                .assertRefused("a string must be valid UTF-8", in -> Primitives.readString(in, false));
        checkString("U+FFFD is an ordinary character if the sender wrote it", "\ufffd", false);
    }

    @Test
    void aStringHoldsAtMost32767Bytes() {
        String rule = "a string holds 32,767 bytes, in either form";
        String tooLong = "\u00e9".repeat(16_384);
        for (boolean compact : BOTH_FORMS) {
            checkString(rule, "x".repeat(32_767), compact);
            Throwable thrown =
                    catchThrowable(() -> Primitives.writeString(ByteBuffer.allocate(40_000), tooLong, compact));
            assertThat(thrown)
                    .as("%s; these 16,384 characters take 32,768", rule)
                    .isInstanceOf(IllegalArgumentException.class);
        }
        new WireBytes().string("text", tooLong, true).assertRefused(rule, in -> Primitives.readString(in, true));
    }

    @Property(tries = 300)
    void everyLengthIsWrittenAndReadExactly(
            @ForAll @IntRange(min = -1, max = 40_000) int length, @ForAll boolean compact) {
        checkLength(length, compact);
    }

    @Property(tries = 300)
    void everyStringIsWrittenAndReadExactly(@ForAll("texts") String text, @ForAll boolean compact) {
        checkString("a string is its length and its UTF-8", text, compact);
    }

    @Property(tries = 300)
    void aStringThatIsCutShortIsRefused(
            @ForAll("texts") String text, @ForAll boolean compact, @ForAll @IntRange(max = 500) int cut) {
        var bytes = new WireBytes().string("text", text, compact);
        bytes.assertRefusedIfCutAt(
                cut % bytes.size(), "the input may end anywhere", in -> Primitives.readString(in, compact));
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("a", " ", "\0", "\u00e9", "\u65e5", "\ud83d\ude00")
                .list()
                .ofMaxSize(100)
                .map(characters -> String.join("", characters));
    }

    private static WireBytes length(int length, boolean compact) {
        return compact ? new WireBytes().varint("length + 1", length + 1) : new WireBytes().int32("length", length);
    }

    private static void checkLength(int length, boolean compact) {
        String rule = compact ? "a compact length is a varint of the length + 1" : "a classic length is an int32";
        WireBytes bytes = length(length, compact);
        bytes.assertWrittenBy(rule, out -> Primitives.writeLength(out, length, compact));
        bytes.assertRead(rule, in -> Primitives.readLength(in, compact), length, Math.max(0, length));
    }

    private static void checkString(String rule, String text, boolean compact) {
        var bytes = new WireBytes().string("text", text, compact);
        bytes.assertWrittenBy(rule, out -> Primitives.writeString(out, text, compact));
        bytes.assertRead(rule, in -> Primitives.readString(in, compact), text, 0);
        bytes.assertRead(rule, in -> Primitives.readString(in, compact), text, 2);
    }
}
