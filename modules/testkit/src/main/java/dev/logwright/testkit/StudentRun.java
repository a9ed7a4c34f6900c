package dev.logwright.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A test class that Maven or an IDE is running from a chapter of {@code exercises/}, on the student's classes. Both
 * compile it to the chapter's {@code target} folder, which is how it is recognised.
 */
record StudentRun(Class<?> testClass, Path chapter) {
    private static final Pattern CLASS_LINE = Pattern.compile("(?m)^class:\\s*([\\w.]+)");

    static Optional<StudentRun> of(Class<?> testClass) {
        Path chapter = ClassOrigin.of(testClass.getName()).resolve("../..").normalize();
        return Files.exists(chapter.resolve("chapter.properties"))
                ? Optional.of(new StudentRun(testClass.getNestHost(), chapter))
                : Optional.empty();
    }

    /** Fails unless the classes under test are the student's. With a starter gone, the reference would pass for them. */
    void requireStudentsClasses() {
        boolean capstone = read(chapter.resolve("chapter.properties")).contains(testClass.getName());
        File[] tasks = chapter.resolve("tasks").toFile().listFiles((folder, name) -> name.endsWith(".md"));
        for (File task : tasks == null ? new File[0] : tasks) {
            Matcher line = CLASS_LINE.matcher(read(task.toPath()));
            String className = line.find() ? line.group(1) : "";
            boolean isCode = !className.isEmpty() && !className.endsWith("PropertyTest");
            if (isCode && (capstone || testClass.getName().equals(className + "Test"))) {
                require(className, task.getName().replace(".md", ""));
            }
        }
    }

    private void require(String className, String id) {
        Path starter = chapter.resolve("src/main/java").resolve(className.replace('.', '/') + ".java");
        // The source is looked at too, because a class file can outlive it.
        if (!Files.exists(starter) || read(starter).isBlank()) {
            throw new AssertionError(starter + " is missing or empty. To get it back: logwright reset " + id);
        }
        ClassOrigin.require(className, chapter);
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
