package dev.logwright.cli.tools;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Chooses topics by a name, a list of names with commas, or a regular expression. Kafka reads all three as the last, so
 * that deleting {@code a.b} also deletes {@code a-b}. Here, what could be a name is a name.
 */
public final class TopicFilter {
    private static final Pattern NAMES = Pattern.compile("[\\w., -]*");

    private final boolean isPattern;
    private final Pattern pattern;

    public TopicFilter(Tool tool, String text) {
        isPattern = !NAMES.matcher(text).matches();
        String choices = text.replace(" ", "").replaceAll(",(?![0-9]*})", "|");
        try {
            pattern = Pattern.compile(isPattern ? choices : choices.replace(".", "\\."));
        } catch (PatternSyntaxException e) {
            throw tool.usage(
                    "'" + text + "' is neither a topic's name nor a regular expression: " + e.getDescription() + ".");
        }
    }

    public boolean isPattern() {
        return isPattern;
    }

    public Pattern pattern() {
        return pattern;
    }

    public boolean matches(String topic) {
        return pattern.matcher(topic).matches();
    }
}
