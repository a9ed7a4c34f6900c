package dev.logwright.course.trial;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One labelled part of a verdict, such as the rule that was broken. The text may have several lines. It can hold
 * anything that the code under test produced, so it is cut to a readable size and made safe to print.
 */
public record Detail(String label, String text) {
    private static final int MAX_LINES = 40;
    private static final int MAX_COLUMNS = 400;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t]]");

    public Detail {
        List<String> lines = text.lines().limit(MAX_LINES + 1).map(Detail::tame).toList();
        text = lines.size() > MAX_LINES
                ? String.join("\n", lines.subList(0, MAX_LINES)) + "\n..."
                : String.join("\n", lines);
    }

    private static String tame(String line) {
        String shown = CONTROL.matcher(line.substring(0, Math.min(line.length(), MAX_COLUMNS + 1)))
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
        return shown.length() > MAX_COLUMNS ? shown.substring(0, MAX_COLUMNS) + "..." : shown;
    }
}
