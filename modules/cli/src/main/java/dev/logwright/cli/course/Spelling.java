package dev.logwright.cli.course;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that somebody probably meant. */
public final class Spelling {
    private Spelling() {}

    public static Optional<String> nearest(String typed, List<String> names) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        return names.stream()
                .filter(name -> distance(wanted, name) <= Math.max(2, name.length() / 3)
                        || (wanted.length() > 2 && name.contains(wanted)))
                .min(Comparator.comparingInt(name -> distance(wanted, name)));
    }

    private static int distance(String from, String to) {
        return LevenshteinDistance.getDefaultInstance().apply(from, to);
    }
}
