package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.stream.Collectors;

/** Shows someone else's text without letting it give orders to the terminal. */
final class Printable {
    private static final int EXCERPT_CHARACTERS = 70;

    private Printable() {}

    /** Returns the start of a record's value. Bytes that are not UTF-8 show as the replacement character. */
    static String excerpt(byte[] value) {
        int[] characters = new String(value, UTF_8)
                .codePoints()
                .limit(EXCERPT_CHARACTERS + 1)
                .toArray();
        String start = new String(characters, 0, Math.min(characters.length, EXCERPT_CHARACTERS));
        return text(start) + (characters.length > EXCERPT_CHARACTERS ? "..." : "");
    }

    /** Spells out the characters that are invisible, or that move the cursor. */
    static String text(String text) {
        return text.codePoints().mapToObj(Printable::spell).collect(Collectors.joining());
    }

    private static String spell(int character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default ->
                isVisible(character) ? Character.toString(character) : String.format(Locale.ROOT, "\\u%04x", character);
        };
    }

    private static boolean isVisible(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
