package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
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
        var stream = ByteBuffer.allocate(
                payloads.stream().mapToInt(payload -> 4 + payload.length).sum());
        payloads.forEach(payload -> stream.putInt(payload.length).put(payload));
        stream.flip();

        var decoder = new FrameDecoder(1_000);
        var frames = new ArrayList<ByteBuffer>();
        for (int read = 0; stream.hasRemaining(); read++) {
            var piece = new byte[Math.min(readSizes.get(read % readSizes.size()), stream.remaining())];
            stream.get(piece);
            decoder.feed(ByteBuffer.wrap(piece), frames::add);
            // The next read from a real socket would overwrite these bytes.
            Arrays.fill(piece, (byte) 0x55);
        }

        assertThat(frames)
                .as("the frames, looked at after the last read")
                .isEqualTo(payloads.stream().map(ByteBuffer::wrap).toList());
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
