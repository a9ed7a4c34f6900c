package dev.logwright.course.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes an assertion's message apart: the rule that the test named, what it expected, and what it found. */
final class AssertionMessage {
    private static final Pattern RULE = Pattern.compile("\\[(.*)] (?=\\n)|\\[(.*?)] ");
    private static final Pattern COMPARISON = Pattern.compile("(?s)expected:(.*?)\\n but was:(.*)");

    private AssertionMessage() {}

    static List<Detail> parse(String message) {
        List<Detail> details = new ArrayList<>();
        String rest = Lesson.withoutFrames(message.replace("\r\n", "\n"));
        Matcher rule = RULE.matcher(rest);
        if (rule.lookingAt()) {
            details.add(new Detail("Rule", Objects.requireNonNullElse(rule.group(1), rule.group(2))));
            rest = rest.substring(rule.end());
        }
        rest = tidy(rest);
        Matcher comparison = COMPARISON.matcher(rest);
        if (comparison.matches()) {
            details.add(new Detail("Expected", tidy(comparison.group(1))));
            details.add(new Detail("Actual", tidy(comparison.group(2))));
        } else if (rest.matches("Expecting value to be (true but was false|false but was true)")) {
            details.add(new Detail("Expected", String.valueOf(rest.endsWith("false"))));
            details.add(new Detail("Actual", String.valueOf(rest.endsWith("true"))));
        } else if (rest.matches("Expecting code to raise a throwable\\.?")) {
            details.add(new Detail("Expected", "an exception"));
            details.add(new Detail("Actual", "none was thrown"));
        } else if (rest.startsWith("Property [")) {
            details.add(new Detail("Problem", rest.contains("] failed") ? "The property is false." : rest));
        } else {
            details.add(new Detail("Problem", rest));
        }
        return details;
    }

    private static String tidy(String text) {
        return text.stripTrailing().replaceFirst("^\\s*\\n", "").stripIndent();
    }
}
