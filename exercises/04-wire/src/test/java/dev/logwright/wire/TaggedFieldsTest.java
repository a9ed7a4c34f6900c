package dev.logwright.wire;

import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TaggedFieldsTest {
    @Test
    void anEmptySectionIsOneZeroByte() {
        var bytes = new WireBytes().varint("count", 0);
        bytes.assertWrittenBy("the count is there even when it is 0", TaggedFields::writeNone);
        bytes.assertRead("an empty section has 0 fields", TaggedFields::skip, 0, 2);
    }

    @Test
    void aFieldIsSkippedByItsSize() {
        new WireBytes()
                .varint("count", 1)
                .varint("tag", 5)
                .varint("size", 2)
                .hex("value", "ca fe")
                .assertRead("neither the count nor the size has 1 added to it", TaggedFields::skip, 1, 2);
    }

    @Test
    void countsTagsAndSizesCanTakeSeveralBytes() {
        section(1_000, List.of(1)).assertRead("a tag is a varint", TaggedFields::skip, 1, 2);
        section(0, List.of(200)).assertRead("a size is a varint", TaggedFields::skip, 1, 2);
        section(0, Collections.nCopies(130, 0)).assertRead("the count is a varint", TaggedFields::skip, 130, 2);
    }

    @Test
    void tagsMayComeInAnyOrder() {
        new WireBytes()
                .varint("count", 2)
                .hex("tag 9, size 0", "09 00")
                .hex("tag 1, size 0", "01 00")
                .assertRead("a reader that knows no tags has no reason to mind their order", TaggedFields::skip, 2, 0);
    }

    @Test
    void aSizeBeyondTheEndOfTheInputIsRefused() {
        new WireBytes()
                .hex("count 1, tag 0", "01 00")
                .varint("size", Integer.MAX_VALUE)
                .hex("all that follows", "61")
                .assertRefused("a size is only a claim", TaggedFields::skip);
    }

    @Test
    void aNumberThatDoesNotFitAnIntIsRefused() {
        new WireBytes()
                .hex("count 1, tag 0", "01 00")
                .hex("size = 4294967295", "ff ff ff ff 0f")
                .assertRefused("as an int this size is -1, and would move backwards", TaggedFields::skip);
        new WireBytes()
                .hex("count = 4294967295", "ff ff ff ff 0f")
                .assertRefused("as an int this count is -1", TaggedFields::skip);
    }

    @Property(tries = 200)
    void aWholeSectionIsSkippedAndOneCutShortIsRefused(
            @ForAll @IntRange(max = 100_000) int firstTag,
            @ForAll @Size(max = 5) List<@IntRange(max = 200) Integer> sizes,
            @ForAll @IntRange(max = 1_000) int cut) {
        WireBytes bytes = section(firstTag, sizes);
        bytes.assertRead("every field is skipped", TaggedFields::skip, sizes.size(), 0);
        bytes.assertRefusedIfCutAt(cut % bytes.size(), "the input may end anywhere", TaggedFields::skip);
    }

    private static WireBytes section(int firstTag, List<Integer> sizes) {
        var bytes = new WireBytes().varint("count", sizes.size());
        for (int i = 0; i < sizes.size(); i++) {
            bytes.varint("tag", firstTag + i).varint("size", sizes.get(i)).raw("value", new byte[sizes.get(i)]);
        }
        return bytes;
    }
}
