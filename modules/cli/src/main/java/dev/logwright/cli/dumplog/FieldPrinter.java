package dev.logwright.cli.dumplog;

import dev.logwright.cli.Escaping;
import dev.logwright.storage.record.Varints;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.LongFunction;

/** Steps through some bytes, and prints each field's position in the file, its bytes, its name and its meaning. */
final class FieldPrinter {
    private static final int BYTES_SHOWN = 8;
    private static final int TEXT_SHOWN = 48;

    private final Report report;
    private final ByteBuffer bytes;
    private final long filePosition;

    FieldPrinter(Report report, ByteBuffer bytes, long filePosition) {
        this.report = report;
        this.bytes = bytes.slice();
        this.filePosition = filePosition;
    }

    static String time(long millis) {
        return millis < 0 ? Long.toString(millis) : millis + " (" + Instant.ofEpochMilli(millis) + ")";
    }

    int remaining() {
        return bytes.remaining();
    }

    void field(int size, String name, Object meaning) {
        var shown = new byte[Math.min(size, BYTES_SHOWN)];
        bytes.get(bytes.position(), shown);
        String hex = HexFormat.ofDelimiter(" ").formatHex(shown) + (size > shown.length ? " .." : "");
        report.line(String.format(
                Locale.ROOT, "%10d  %-26s  %-19s %s", filePosition + bytes.position(), hex, name, meaning));
        bytes.position(bytes.position() + size);
    }

    long varint(String name, LongFunction<Object> meaning) {
        ByteBuffer ahead = bytes.slice();
        long value = Varints.readLong(ahead);
        field(ahead.position(), name, meaning.apply(value));
        return value;
    }

    /** Prints a length and then, unless it is 0 or null, that many bytes as text. */
    void lengthAndText(String name) {
        int size = (int) varint(name + " length", length -> length < 0 ? length + " (null)" : length);
        if (size > 0) {
            String text = Escaping.of(bytes.slice(bytes.position(), Math.min(size, TEXT_SHOWN)));
            field(size, name, '"' + text + (size > TEXT_SHOWN ? "\"..." : "\""));
        }
    }
}
