package dev.logwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;

/**
 * Shows a stranger's bytes on one line. UTF-8 text stays text; what could steer the terminal or pose as another line of
 * the output is escaped, and so are bytes that are not UTF-8.
 */
public final class Escaping {
    private static final HexFormat HEX = HexFormat.of();

    private Escaping() {}

    public static String of(ByteBuffer bytes) {
        ByteBuffer rest = bytes.slice();
        CharsetDecoder decoder = UTF_8.newDecoder();
        CharBuffer text = CharBuffer.allocate(rest.remaining());
        var shown = new StringBuilder();
        while (rest.hasRemaining()) {
            boolean malformed = decoder.reset().decode(rest, text.clear(), true).isError();
            shown.append(of(text.flip().toString().replace("\\", "\\\\")));
            if (malformed) {
                shown.append("\\x").append(HEX.toHexDigits(rest.get()));
            }
        }
        return shown.toString();
    }

    /** Leaves backslashes alone, for the sake of Windows' paths. */
    public static String of(String text) {
        var shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (isPrintable(c)) {
                        shown.append(c);
                    } else {
                        shown.append(c < 0x80 ? "\\x" + HEX.toHexDigits((byte) c) : "\\u" + HEX.toHexDigits(c));
                    }
                }
            }
        }
        return shown.toString();
    }

    private static boolean isPrintable(char c) {
        boolean breaksOrReversesTheLine = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        return !Character.isISOControl(c) && !breaksOrReversesTheLine;
    }
}
