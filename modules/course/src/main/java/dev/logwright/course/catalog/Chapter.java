package dev.logwright.course.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A folder of {@code exercises/}, as its {@code chapter.properties} describes it. */
public record Chapter(String id, String title, String hours, List<Exercise> exercises, Capstone capstone) {
    public int number() {
        return Integer.parseInt(id.substring(0, 2));
    }

    public Path folder() {
        return capstone.chapterFolder();
    }

    /** Returns the exercises in order, and then the capstone. */
    public List<Step> steps() {
        return Stream.<Step>concat(exercises.stream(), Stream.of(capstone)).toList();
    }

    /** Reads a chapter. An exercise whose task cannot be read is reported and left out, so that the others still work. */
    static Chapter read(Path root, Path folder, Consumer<CourseException> problems) {
        String id = folder.getFileName().toString();
        Path file = folder.resolve("chapter.properties");
        Properties properties = TextFiles.readProperties(file);
        List<Exercise> exercises = new ArrayList<>();
        for (String name : required(file, properties, "exercises").split("\\s*,\\s*", 0)) {
            try {
                if (!name.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*")) {
                    throw new CourseException(file, "'" + name + "' is not an id in kebab-case, like bounded-queue");
                }
                exercises.add(
                        TaskFile.read(folder.resolve("tasks/" + name + ".md")).toExercise(root, id, name));
            } catch (CourseException e) {
                problems.accept(e);
            }
        }
        String capstone = required(file, properties, "capstone");
        if (!TaskFile.CLASS_NAME.matcher(capstone).matches()) {
            throw new CourseException(file, "'capstone' must be a class name with its package, not '" + capstone + "'");
        }
        String reach = properties.getProperty("capstone.classes", "chapter").strip();
        if (!reach.matches("chapter|course")) {
            throw new CourseException(file, "'capstone.classes' must be chapter or course, not '" + reach + "'");
        }
        List<Exercise> classes =
                exercises.stream().filter(exercise -> !exercise.isProperty()).toList();
        return new Chapter(
                id,
                required(file, properties, "title"),
                required(file, properties, "hours"),
                List.copyOf(exercises),
                new Capstone(root, id, capstone, classes, reach.equals("course")));
    }

    boolean isCalled(String name) {
        return name.equals(id) || name.equals(id.substring(3)) || name.matches("0*" + number());
    }

    private static String required(Path file, Properties properties, String key) {
        String value = properties.getProperty(key, "").strip();
        if (value.isEmpty()) {
            throw new CourseException(file, "'" + key + "' is missing");
        }
        return value;
    }
}
