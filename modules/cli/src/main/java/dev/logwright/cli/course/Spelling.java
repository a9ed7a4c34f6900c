package dev.logwright.cli.course;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that somebody probably meant. */
final class Spelling {
    private Spelling() {}

    static Optional<String> nearest(String typed, List<String> names) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        return names.stream()
                .filter(name -> distance(wanted, name) <= Math.max(2, name.length() / 3)
                        || (wanted.length() > 2 && name.contains(wanted)))
                .min(Comparator.comparingInt(name -> distance(wanted, name)));
    }

    /** Returns Levenshtein's distance: the fewest letters to add, remove or change. */
    private static int distance(String from, String to) {
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int change = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                row[j + 1] = Math.min(change, Math.min(row[j], above[j + 1]) + 1);
            }
            above = row;
        }
        return above[to.length()];
    }
}
