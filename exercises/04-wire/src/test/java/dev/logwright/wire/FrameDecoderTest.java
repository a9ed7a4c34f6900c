package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FrameDecoderTest {
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");
    private static final int LIMIT = 100_000_000;

    @Test
    void aFrameIsPassedOnWithoutItsSize() {
        assertFrames("a frame is the bytes after its size", List.of("00 00 00 02 ca fe"), "ca fe");
    }

    @Test
    void oneReadMayHoldSeveralFrames() {
        assertFrames("every complete frame is passed on", List.of("00 00 00 01 0a 00 00 00 01 0b"), "0a", "0b");
    }

    @Test
    void aFrameMayTakeSeveralReads() {
        assertFrames("half a frame is not passed on", List.of("00 00 00 03 0a 0b"));
        assertFrames("a frame is kept between reads", List.of("00 00 00 03 0a", "", "0b", "0c"), "0a 0b 0c");
    }

    @Test
    void evenTheSizeMayTakeSeveralReads() {
        assertFrames("a read can end inside a size", List.of("00 00 00 01 0a 00 00", "00", "01 0b"), "0a", "0b");
    }

    @Test
    void anEmptyFrameIsCompleteAsSoonAsItsSizeIs() {
        assertFrames("a frame of 0 bytes waits for nothing", List.of("00 00 00 00"), "");
    }

    @Test
    void aSizeOverTheLimitIsRefusedAtOnce() {
        var socket = new Reads(3);
        socket.deliver(HEX.parseHex("00 00 00 03 0a 0b 0c"));

        assertThat(socket.frames())
                .as("a frame of exactly the limit is allowed")
                .containsExactly("0a 0b 0c");
        assertThat(catchThrowable(() -> socket.deliver(HEX.parseHex("00 00 00 04"))))
                .as("a size of 4 is refused when the limit is 3, without waiting for the frame")
                .isInstanceOf(ProtocolException.class);
    }

    @Test
    void aNegativeSizeIsRefusedAfterTheFramesBeforeIt() {
        var socket = new Reads(LIMIT);

        assertThat(catchThrowable(() -> socket.deliver(HEX.parseHex("00 00 00 01 0a ff ff ff ff"))))
                .as("a size of -1 is refused")
                .isInstanceOf(ProtocolException.class);
        assertThat(socket.frames()).as("the good frame before it is passed on").containsExactly("0a");
    }

    @Test
    void aClaimedSizeCostsNoMemory() {
        var socket = new Reads(LIMIT);
        long allocated = allocatedBy(() -> socket.deliver(HEX.parseHex("01 00 00 00 0a 0b")));

        assertThat(allocated)
                .as("bytes allocated for 2 bytes of a frame that claims 16 MB")
                .isLessThan(4_000_000);
        assertThat(socket.decoder.bytesHeld())
                .as("bytesHeld() after those 2 bytes")
                .isBetween(2, 8);
    }

    @Test
    void aLargeFrameIsNotCopiedOverAndOver() {
        int size = 2_000_000;
        var socket = new Reads(LIMIT);
        var piece = new byte[4_000];
        socket.deliver(ByteBuffer.allocate(4).putInt(size).array());
        long allocated = allocatedBy(() -> {
            for (int sent = 0; sent < size; sent += piece.length) {
                socket.deliver(piece);
            }
        });

        assertThat(socket.received)
                .map(ByteBuffer::remaining)
                .as("the frames' sizes")
                .containsExactly(size);
        assertThat(allocated)
                .as("bytes allocated for a frame of 2 MB, in 500 reads")
                .isLessThan(10L * size);
    }

    @Property(tries = 300)
    void anyStreamCutAnywhereGivesItsFramesPromptlyAndInBoundedMemory(
            @ForAll @Size(max = 4) List<@IntRange(max = 600) Integer> frameSizes,
            @ForAll @Size(min = 1, max = 4) List<@IntRange(min = 1, max = 700) Integer> readSizes) {
        var stream = ByteBuffer.allocate(
                frameSizes.stream().mapToInt(size -> 4 + size).sum());
        var sent = new ArrayList<String>();
        for (int size : frameSizes) {
            var frame = new byte[size];
            new SplittableRandom(stream.position()).nextBytes(frame);
            stream.putInt(size).put(frame);
            sent.add(HEX.formatHex(frame));
        }

        var socket = new Reads(600);
        int delivered = 0;
        for (int read = 0; delivered < stream.limit(); read++) {
            int end = Math.min(stream.limit(), delivered + readSizes.get(read % readSizes.size()));
            socket.deliver(Arrays.copyOfRange(stream.array(), delivered, end));
            delivered = end;
            assertProgress(socket, frameSizes, delivered);
        }
        assertThat(socket.frames())
                .as("the frames, looked at after the last read")
                .isEqualTo(sent);
    }

    private static void assertProgress(Reads socket, List<Integer> frameSizes, int delivered) {
        int complete = 0;
        int rest = delivered;
        while (complete < frameSizes.size() && rest >= 4 + frameSizes.get(complete)) {
            rest -= 4 + frameSizes.get(complete++);
        }
        int partial = Math.max(0, rest - 4);
        assertThat(socket.received.size())
                .as("frames passed on after %d bytes", delivered)
                .isEqualTo(complete);
        assertThat(socket.decoder.bytesHeld())
                .as("bytesHeld() when %d bytes of the next frame have arrived", partial)
                .isBetween(partial, 4 * partial);
    }

    private static void assertFrames(String rule, List<String> reads, String... expected) {
        var socket = new Reads(LIMIT);
        reads.forEach(read -> socket.deliver(HEX.parseHex(read)));
        assertThat(socket.frames()).as("%s; the reads were %s", rule, reads).isEqualTo(List.of(expected));
    }

    private static long allocatedBy(Runnable work) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    /** Feeds a decoder as a socket does: from one buffer outside the heap, which it overwrites afterwards. */
    private static final class Reads {
        private static final byte[] BLANK = new byte[4_096];

        final FrameDecoder decoder;
        final List<ByteBuffer> received = new ArrayList<>();
        private final ByteBuffer buffer = ByteBuffer.allocateDirect(BLANK.length);

        Reads(int limit) {
            decoder = new FrameDecoder(limit);
        }

        void deliver(byte[] bytes) {
            buffer.clear().put((byte) 0x55).put(bytes).flip().position(1);
            try {
                decoder.feed(buffer, received::add);
                if (buffer.hasRemaining()) {
                    throw new AssertionError("feed must consume its input, but left " + buffer.remaining() + " bytes");
                }
            } finally {
                buffer.clear().put(BLANK);
            }
        }

        List<String> frames() {
            var frames = new ArrayList<String>();
            for (ByteBuffer frame : received) {
                assertThat(frame.hasArray())
                        .as("a frame is a writable heap buffer of its own")
                        .isTrue();
                assertThat(frame.position()).as("a frame's position").isZero();
                var bytes = new byte[frame.limit()];
                frame.get(0, bytes);
                frames.add(HEX.formatHex(bytes));
            }
            return frames;
        }
    }
}
