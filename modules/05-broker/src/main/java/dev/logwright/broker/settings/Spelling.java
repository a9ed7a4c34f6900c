package dev.logwright.broker.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Talks about what a person typed. */
public final class Spelling {
    private static final int LONGEST_QUOTE = 200;
    private static final int LONGEST_NAME = 50;

    private Spelling() {}

    /** Puts text in quotes, short enough for a message and unable to begin a new line in a log. */
    public static String quote(String text) {
        String start = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + start.replaceAll("[\\p{Cc}\\p{Cs}]", "?") + "'";
    }

    /** Returns the known name that takes the fewest edits to reach. */
    public static String nearest(String typed, Collection<String> known) {
        String start =
                typed.substring(0, Math.min(typed.length(), LONGEST_NAME)).toLowerCase(Locale.ROOT);
        var edits = LevenshteinDistance.getDefaultInstance();
        return known.stream()
                .min(Comparator.comparingInt(name -> edits.apply(start, name)))
                .orElseThrow();
    }
}
