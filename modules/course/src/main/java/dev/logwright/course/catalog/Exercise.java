package dev.logwright.course.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One class for the student to write, and where its files are.
 *
 * @param subject the class under test, when the tables are turned and {@code className} is a test for the student to write
 */
public record Exercise(
        @Override Path root,
        @Override String chapter,
        @Override String id,
        @Override String title,
        String className,
        int minutes,
        boolean core,
        @Nullable String subject)
        implements Step {
    /** How the name of a test ends when students write it. */
    public static final String PROPERTY_SUFFIX = "PropertyTest";

    /** Tells whether the student writes the property and not the code. */
    public boolean isProperty() {
        return subject != null;
    }

    public String simpleName() {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    @Override
    public String testClass() {
        return isProperty() ? className : className + "Test";
    }

    @Override
    public List<Exercise> parts() {
        return List.of(this);
    }

    /** Returns the file that the student edits. */
    public Path starter() {
        return chapterFolder().resolve(sourcePath());
    }

    /** It is in the chapter's own module, unless an earlier module needs the class and so has to hold it. */
    public Path reference() {
        return TextFiles.in(root.resolve("modules")).stream()
                .map(module -> module.resolve(sourcePath()))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(root.resolve("modules").resolve(chapter).resolve(sourcePath()));
    }

    public Path taskFile() {
        return chapterFolder().resolve("tasks/" + id + ".md");
    }

    public Path hintFile() {
        return chapterFolder().resolve("hints/" + id + ".md");
    }

    public Path solutionFolder() {
        return root.resolve("solutions").resolve(chapter).resolve(id);
    }

    public Path answer() {
        return solutionFolder().resolve(simpleName() + ".java");
    }

    public Path workedAnswer() {
        return solutionFolder().resolve("README.md");
    }

    public List<Path> wrongAnswers() {
        return TextFiles.under(solutionFolder().resolve("wrong"), ".diff");
    }

    /** Returns the task's Markdown, without the front matter. */
    public String task() {
        return TaskFile.read(taskFile()).body();
    }

    private String sourcePath() {
        return (isProperty() ? "src/test/java/" : "src/main/java/") + Source.fileName(className);
    }
}
