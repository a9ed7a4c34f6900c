package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;

/** Frames in the forms that tests want them in. */
final class Frames {
    private Frames() {}

    /** Joins a frame that is all in memory, checks its size, and returns what follows the size. */
    static ByteBuffer join(List<Chunk> chunks) {
        var all = ByteBuffer.allocate(chunks.stream().mapToInt(Chunk::size).sum());
        chunks.forEach(chunk -> all.put(((Chunk.Bytes) chunk).buffer()));
        assertThat(all.flip().getInt()).as("the frame's size").isEqualTo(all.remaining());
        return all.slice();
    }

    static ByteBuffer parse(String hex) {
        return ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", "")));
    }

    static String hex(ByteBuffer buffer) {
        var bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return HexFormat.ofDelimiter(" ").formatHex(bytes);
    }

    static <Q extends Record> Q readRequest(Api<Q, ?> api, ByteBuffer frame) {
        ByteBuffer in = frame.duplicate();
        return api.readRequest(RequestHeader.read(in), in);
    }

    static <R extends Record> R readResponse(Api<?, R> api, int version, ByteBuffer frame) {
        ByteBuffer in = frame.duplicate();
        ResponseHeader.read(in);
        return api.readResponse(version, in);
    }
}
