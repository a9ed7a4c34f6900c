package dev.logwright.course.trial;

import java.util.List;

/** Shows a place in a source file: its name and line, as editors understand them, and then the code. */
final class Excerpt {
    private static final int MEMBER_INDENT = 4;
    private static final int MAX_CONTINUATION_LINES = 3;

    private Excerpt() {}

    /** Quotes the statement at a line, counted from 1, after at most {@code leadIn} lines of the same method. */
    static String of(String fileName, String source, int line, int leadIn) {
        List<String> lines = source.lines().toList();
        if (line < 1 || line > lines.size()) {
            return fileName;
        }
        int first = line;
        while (first > 1 && line - first < leadIn && indent(lines.get(first - 2)) > MEMBER_INDENT) {
            first--;
        }
        // Begin with a whole statement, and not with the end of one or of the method's signature.
        int outermost = lines.subList(first - 1, line).stream()
                .mapToInt(Excerpt::indent)
                .min()
                .orElseThrow();
        while (indent(lines.get(first - 1)) > outermost) {
            first++;
        }
        int last = line;
        while (last < lines.size() && last - line < MAX_CONTINUATION_LINES && isUnfinished(lines.get(last - 1))) {
            last++;
        }
        var text = new StringBuilder(fileName + ":" + line);
        int number = first;
        for (String code : String.join("\n", lines.subList(first - 1, last))
                .stripIndent()
                .lines()
                .toList()) {
            String padding = " "
                    .repeat(String.valueOf(last).length()
                            - String.valueOf(number).length());
            text.append(("\n" + (number == line ? "> " : "  ") + padding + number + " | " + code).stripTrailing());
            number++;
        }
        return text.toString();
    }

    private static int indent(String line) {
        return line.isBlank()
                ? Integer.MAX_VALUE
                : line.length() - line.stripLeading().length();
    }

    private static boolean isUnfinished(String line) {
        return !line.matches(".*[;{}]\\s*(//.*)?");
    }
}
