package dev.logwright.wire;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Framing is indifferent to how the stream is cut. */
class FramingPropertyTest {
    /**
     * Checks one stream, cut in one way.
     *
     * @param payloads what the sender put into its frames
     * @param readSizes how many bytes each read from the socket returns; start again from the first when they run out
     */
    @Property
    void theFramesAreTheSameHoweverTheStreamIsCut(
            @ForAll("payloads") List<byte[]> payloads, @ForAll("readSizes") List<Integer> readSizes) {
        throw new UnsupportedOperationException(
                "not written yet: FramingPropertyTest.theFramesAreTheSameHoweverTheStreamIsCut");
    }

    @Provide
    Arbitrary<List<byte[]>> payloads() {
        return Arbitraries.bytes().array(byte[].class).ofMaxSize(300).list().ofMaxSize(5);
    }

    @Provide
    Arbitrary<List<Integer>> readSizes() {
        return Arbitraries.integers().between(1, 400).list().ofMinSize(1).ofMaxSize(5);
    }
}
