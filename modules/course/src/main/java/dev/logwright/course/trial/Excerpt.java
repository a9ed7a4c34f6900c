package dev.logwright.course.trial;

import java.util.List;

/** Shows a place in a source file: its name and line, as editors understand them, and then the code. */
final class Excerpt {
    private static final String METHOD_BODY_INDENT = " ".repeat(5);
    private static final int MAX_CONTINUATION_LINES = 3;

    private Excerpt() {}

    /** Quotes the statement at a line, counted from 1, after at most {@code leadIn} lines of the same method. */
    static String of(String fileName, String source, int line, int leadIn) {
        List<String> lines = source.lines().toList();
        if (line < 1 || line > lines.size()) {
            return fileName;
        }
        int first = line;
        while (first > 1 && line - first < leadIn && isInMethod(lines.get(first - 2))) {
            first--;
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

    private static boolean isInMethod(String line) {
        return line.isBlank() || line.startsWith(METHOD_BODY_INDENT);
    }

    private static boolean isUnfinished(String line) {
        return !line.matches(".*[;{}]\\s*(//.*)?");
    }
}
