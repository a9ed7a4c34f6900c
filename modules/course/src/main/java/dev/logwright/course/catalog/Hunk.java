package dev.logwright.course.catalog;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** One edit of a wrong answer. It is found by its text alone, so it survives changes elsewhere in the reference. */
record Hunk(Path file, int lineNumber, List<String> lines) {
    /** Makes the edit in {@code edited}, whose entry n stands for line n of {@code original} and may grow to several. */
    void apply(List<String> original, List<String> edited) {
        if (lines.stream().allMatch(line -> line.startsWith(" "))) {
            throw mistake("changes nothing");
        }
        List<Integer> matched = locate(original);
        int seen = 0;
        var before = new StringBuilder();
        for (String line : lines) {
            if (isAnchor(line)) {
                int at = matched.get(seen++);
                if (line.startsWith("-")) {
                    if (!edited.get(at).equals(original.get(at))) {
                        throw mistake("overlaps an earlier one");
                    }
                    edited.set(at, "");
                }
            } else if (line.startsWith("+") && seen == 0) {
                before.append(line.substring(1)).append('\n');
            } else if (line.startsWith("+")) {
                int at = matched.get(seen - 1);
                edited.set(at, edited.get(at) + "\n" + line.substring(1));
            }
        }
        edited.set(matched.get(0), before + edited.get(matched.get(0)));
    }

    /** Returns where each anchor is. Blank lines do not count, nor do markers unless the hunk names one. */
    private List<Integer> locate(List<String> original) {
        List<String> wanted = lines.stream()
                .filter(Hunk::isAnchor)
                .map(line -> line.substring(1).strip())
                .toList();
        if (wanted.isEmpty()) {
            throw mistake("needs a line of context or a - line, to say where it goes");
        }
        boolean namesMarker = wanted.stream().anyMatch(Markers::isMarker);
        List<Integer> positions = IntStream.range(0, original.size())
                .filter(i -> !original.get(i).isBlank() && (namesMarker || !Markers.isMarker(original.get(i))))
                .boxed()
                .toList();
        List<String> text = positions.stream().map(i -> original.get(i).strip()).toList();
        int first = Collections.indexOfSubList(text, wanted);
        if (first < 0) {
            throw mistake(wanted.stream()
                    .filter(line -> !text.contains(line))
                    .findFirst()
                    .map(line -> "matches nothing: the reference has no line '" + line + "'")
                    .orElse("matches nothing: the reference has its lines, but not together in this order"));
        }
        int last = Collections.lastIndexOfSubList(text, wanted);
        if (last != first) {
            throw mistake("matches the reference at both line " + (positions.get(first) + 1) + " and line "
                    + (positions.get(last) + 1) + "; add a line of context");
        }
        return positions.subList(first, first + wanted.size());
    }

    private static boolean isAnchor(String line) {
        return !line.startsWith("+") && !line.substring(1).isBlank();
    }

    private CourseException mistake(String cause) {
        return new CourseException(file, "the hunk at line " + lineNumber + " " + cause);
    }
}
