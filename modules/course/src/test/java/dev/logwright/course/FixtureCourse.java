package dev.logwright.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.authoring.Generator;
import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Course;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.course.check.Javac;
import dev.logwright.course.check.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A course of one small chapter in a temporary folder, so that no test depends on the state of the real starters. */
public final class FixtureCourse {
    private static final Path ORIGINAL = Path.of("src/test/resources/fixture");

    public final Path root;
    public final Workspace workspace;
    public final List<String> warnings = new ArrayList<>();

    public FixtureCourse(Path folder) throws IOException {
        root = folder.resolve("a course");
        for (Path file : TextFiles.under(ORIGINAL, "")) {
            TextFiles.write(root.resolve(ORIGINAL.relativize(file)), TextFiles.read(file));
        }
        Path reference = Files.createDirectories(folder.resolve("reference"));
        compile(reference, root.resolve("modules/01-sums/src/main"));
        List<Path> classPath = Stream.concat(Stream.of(reference), Workspace.jvmClassPath().stream())
                .toList();
        workspace = new Workspace(root, classPath, Duration.ofSeconds(60), warnings::add);
        Generator.generate(chapter());
    }

    /** Compiles every source in the folders. */
    public static void compile(Path output, Path... folders) {
        Stream<String> files = Stream.of(folders)
                .flatMap(folder -> TextFiles.under(folder, ".java").stream())
                .map(Path::toString);
        String[] arguments = Stream.concat(Stream.of("-proc:none", "-d", output.toString()), files)
                .toArray(String[]::new);
        assertThat(Javac.compiler().run(null, null, null, arguments)).isZero();
    }

    public Course course() {
        return Course.read(root);
    }

    public Chapter chapter() {
        return course().chapters().get(0);
    }

    public Exercise exercise(String id) {
        return course().exercise(id).orElseThrow();
    }

    /** Writes the answer as the student's work, after replacing each old text with the new one that follows it. */
    public Exercise solve(String id, String... replacements) {
        Exercise exercise = exercise(id);
        TextFiles.write(exercise.starter(), TextFiles.read(exercise.answer()));
        edit(exercise.starter(), replacements);
        return exercise;
    }

    public static void edit(Path file, String... replacements) {
        String text = TextFiles.read(file);
        for (int i = 0; i < replacements.length; i += 2) {
            assertThat(text).contains(replacements[i]);
            text = text.replace(replacements[i], replacements[i + 1]);
        }
        TextFiles.write(file, text);
    }
}
