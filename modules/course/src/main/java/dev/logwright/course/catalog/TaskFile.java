package dev.logwright.course.catalog;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A task: lines of {@code key: value} between two lines of {@code ---}, and then Markdown. */
record TaskFile(Path file, Map<String, String> fields, String body) {
    static final Pattern CLASS_NAME = Pattern.compile("([a-z]\\w*\\.)+[A-Z]\\w*");
    private static final List<String> KEYS = List.of("title", "class", "minutes", "core", "kind", "subject");

    static TaskFile read(Path file) {
        List<String> lines = TextFiles.read(file).strip().lines().toList();
        int end = lines.isEmpty()
                ? 0
                : lines.stream().skip(1).map(String::strip).toList().indexOf("---") + 1;
        if (end == 0 || !lines.get(0).strip().equals("---")) {
            throw new CourseException(file, "a task must begin with front matter, between two lines of ---");
        }
        Map<String, String> fields = new LinkedHashMap<>();
        for (String line : lines.subList(1, end)) {
            if (line.isBlank()) {
                continue;
            }
            String[] pair = line.split(":", 2);
            if (pair.length < 2 || !KEYS.contains(pair[0].strip())) {
                throw new CourseException(file, "'" + line + "' is not 'key: value' with one of the keys " + KEYS);
            }
            if (fields.put(pair[0].strip(), pair[1].strip().replaceFirst("^\"(.*)\"$", "$1")) != null) {
                throw new CourseException(file, "the front matter has '" + pair[0].strip() + "' twice");
            }
        }
        return new TaskFile(
                file,
                fields,
                String.join("\n", lines.subList(end + 1, lines.size())).strip());
    }

    Exercise toExercise(Path root, String chapter, String id) {
        boolean property = fields.containsKey("kind") || fields.containsKey("subject");
        if (property) {
            field("kind", "property", "'property'");
        }
        return new Exercise(
                root,
                chapter,
                id,
                field("title", ".+", "a title"),
                className("class"),
                Integer.parseInt(field("minutes", "[1-9]\\d{0,3}", "a whole number")),
                fields.containsKey("core")
                        && field("core", "true|false", "true or false").equals("true"),
                property ? className("subject") : null);
    }

    private String className(String key) {
        return field(key, CLASS_NAME.pattern(), "a class name with its package");
    }

    private String field(String key, String pattern, String allowed) {
        String value = fields.get(key);
        if (value == null) {
            throw new CourseException(file, "the front matter lacks '" + key + "', which must be " + allowed);
        }
        if (!value.matches(pattern)) {
            throw new CourseException(file, "'" + key + "' must be " + allowed + ", not '" + value + "'");
        }
        return value;
    }
}
