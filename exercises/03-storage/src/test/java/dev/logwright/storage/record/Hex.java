package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/** Bytes as text, so that a failed test shows which of them differ. */
final class Hex {
    private Hex() {}

    static ByteBuffer parse(String digits) {
        return ByteBuffer.wrap(HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    static String of(ByteBuffer buffer) {
        var bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return HexFormat.ofDelimiter(" ").formatHex(bytes);
    }

    /** Returns the bytes in a direct buffer, between its position and its limit, with other bytes on both sides. */
    static ByteBuffer amidOthers(String digits) {
        ByteBuffer bytes = parse("ee ee ee" + digits + "ee ee");
        int end = bytes.remaining() - 2;
        return ByteBuffer.allocateDirect(bytes.remaining())
                .put(bytes)
                .position(3)
                .limit(end);
    }
}
