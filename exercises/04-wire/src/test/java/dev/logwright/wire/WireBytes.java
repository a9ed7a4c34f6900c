package dev.logwright.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Some bytes, field by field, for a test to compare with. It uses no class that a student writes, so it can explain a
 * failure however broken those are.
 */
final class WireBytes {
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");
    private static final int BYTES_PER_ROW = 8;

    /** Other bytes lie before and after, as they do in a real frame. */
    private static final int MARGIN = 3;

    private record Row(int offset, int length, String label) {}

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<Row> rows = new ArrayList<>();

    WireBytes hex(String label, String hex) {
        return raw(label, HEX.parseHex(hex));
    }

    WireBytes int16(String name, int value) {
        return raw(
                name + " = " + value,
                ByteBuffer.allocate(2).putShort((short) value).array());
    }

    WireBytes int32(String name, int value) {
        return raw(name + " = " + value, ByteBuffer.allocate(4).putInt(value).array());
    }

    WireBytes varint(String name, int value) {
        var groups = new byte[Math.max(1, (Integer.SIZE - Integer.numberOfLeadingZeros(value) + 6) / 7)];
        for (int i = 0; i < groups.length; i++) {
            groups[i] = (byte) (((value >>> (7 * i)) & 0x7f) | (i + 1 < groups.length ? 0x80 : 0));
        }
        return raw(name + " = " + value, groups);
    }

    WireBytes string(String name, String text, boolean compact) {
        byte[] utf8 = text == null ? new byte[0] : text.getBytes(UTF_8);
        int length = text == null ? -1 : utf8.length;
        WireBytes prefixed = compact ? varint(name + " length + 1", length + 1) : int16(name + " length", length);
        return prefixed.raw(name + (length > 20 ? "" : " = \"" + text + "\""), utf8);
    }

    WireBytes raw(String label, byte[] field) {
        for (int at = 0; at < field.length; at += BYTES_PER_ROW) {
            rows.add(new Row(bytes.size() + at, Math.min(BYTES_PER_ROW, field.length - at), at == 0 ? label : ""));
        }
        bytes.writeBytes(field);
        return this;
    }

    int size() {
        return bytes.size();
    }

    /** Fails unless {@code writer} puts exactly these bytes at a buffer's position, and moves past them. */
    void assertWrittenBy(String rule, Consumer<ByteBuffer> writer) {
        ByteBuffer out = ByteBuffer.allocate(MARGIN + 2 * size() + 64).position(MARGIN);
        writer.accept(out);
        byte[] written = Arrays.copyOfRange(out.array(), MARGIN, Math.max(MARGIN, out.position()));
        int wrong = Arrays.mismatch(bytes.toByteArray(), written);
        if (wrong >= 0) {
            throw new AssertionError(
                    rule + "\nThe first wrong byte is at offset " + wrong + ".\n" + table(written, wrong));
        }
    }

    /** Fails unless {@code reader} makes {@code expected} of these bytes, and stops just before {@code following} more. */
    void assertRead(String rule, Function<ByteBuffer, Object> reader, Object expected, int following) {
        ByteBuffer in = input(size(), following);
        Object actual;
        try {
            actual = reader.apply(in);
        } catch (RuntimeException e) {
            throw new AssertionError(
                    rule + "\nThese bytes are valid, but reading threw " + e + "\n" + table(null, -1), e);
        }
        int used = in.position() - MARGIN;
        if (!Objects.equals(actual, expected)) {
            throw new AssertionError(
                    rule + "\nexpected: " + expected + "\n but was: " + actual + "\n" + table(null, -1));
        } else if (used != size()) {
            throw new AssertionError(rule + "\nThe position should have moved by " + size() + " but moved by " + used
                    + ".\n" + table(null, Math.min(used, size())));
        }
    }

    /** Fails unless {@code reader} throws ProtocolException when given these bytes. */
    void assertRefused(String rule, Function<ByteBuffer, Object> reader) {
        assertRefusedIfCutAt(size(), rule, reader);
    }

    /** Fails unless {@code reader} throws ProtocolException when given only the first {@code length} of these bytes. */
    void assertRefusedIfCutAt(int length, String rule, Function<ByteBuffer, Object> reader) {
        String cut = length < size() ? "The input ends before the marked byte. " : "";
        String explanation = rule + "\n" + cut + "Expected a ProtocolException, but ";
        String table = "\n" + table(null, length < size() ? length : -1);
        Object actual;
        try {
            actual = reader.apply(input(length, 0));
        } catch (ProtocolException expected) {
            return;
        } catch (RuntimeException e) {
            throw new AssertionError(explanation + "reading threw " + e + table, e);
        }
        String shown = actual instanceof String text && text.length() > 40 ? "a long string" : String.valueOf(actual);
        throw new AssertionError(explanation + "reading returned " + shown + table);
    }

    /** A slice of a larger array, whose position is not 0 and whose limit is not its capacity. */
    private ByteBuffer input(int length, int following) {
        ByteBuffer all = ByteBuffer.allocate(3 * MARGIN + size() + following).put(2 * MARGIN, bytes.toByteArray());
        return all.position(MARGIN).slice().position(MARGIN).limit(MARGIN + length + following);
    }

    /** Lists the fields, beside what was written if anything was, and points at one byte unless that is -1. */
    private String table(byte[] written, int marked) {
        var all = new ArrayList<>(rows);
        if (marked >= size()) {
            all.add(new Row(size(), BYTES_PER_ROW, "(nothing more)"));
        }
        var lines = new ArrayList<String>();
        lines.add(
                written == null
                        ? line("offset", "bytes", null, "field")
                        : line("offset", "expected", "yours", "field"));
        for (Row row : all) {
            if (!row.label().isEmpty() || Math.abs(row.offset() - marked) < BYTES_PER_ROW) {
                String yours = written == null ? null : show(written, row);
                lines.add(line(row.offset(), show(bytes.toByteArray(), row), yours, row.label()));
            } else if (!lines.get(lines.size() - 1).endsWith("...")) {
                lines.add(line("", "...", null, ""));
            }
            if (row.offset() <= marked && marked < row.offset() + row.length()) {
                String arrow = "   ".repeat(marked - row.offset()) + "^^";
                lines.add(written == null ? line("", arrow, null, "") : line("", "", arrow, ""));
            }
        }
        return String.join("\n", lines);
    }

    private static String line(Object offset, String expected, String written, String label) {
        String yours = written == null ? "" : String.format(Locale.ROOT, "%-25s", written);
        return String.format(Locale.ROOT, "%6s  %-25s%s%s", offset, expected, yours, label)
                .stripTrailing();
    }

    private static String show(byte[] source, Row row) {
        int end = Math.min(source.length, row.offset() + row.length());
        return HEX.formatHex(source, Math.min(row.offset(), end), end);
    }
}
