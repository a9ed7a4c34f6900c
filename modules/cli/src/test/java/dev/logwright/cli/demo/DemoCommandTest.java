package dev.logwright.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import dev.logwright.course.catalog.TextFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoCommandTest {
    private static final Path CHECKOUT = Path.of("../..");
    private static final String ROOT_PROPERTY = "logwright.root";
    private static final String PACKAGE = "src/main/java/dev/logwright/queue/";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final String originalRoot = System.getProperty(ROOT_PROPERTY);
    private Path root;

    /** Copies chapter 1 and generates its starters, so that whatever the checkout's owner has written plays no part. */
    @BeforeEach
    void makeACheckout(@TempDir Path folder) throws IOException {
        root = folder.resolve("my course");
        for (String part : List.of("exercises/01-queue", "solutions/01-queue", "modules/01-queue/src")) {
            for (Path file : TextFiles.under(CHECKOUT.resolve(part), "")) {
                String name = TextFiles.relative(CHECKOUT, file);
                if (!name.contains("/target/") && !name.startsWith("exercises/01-queue/src/main/")) {
                    Files.createDirectories(root.resolve(name).getParent());
                    Files.copy(file, root.resolve(name));
                }
            }
        }
        System.setProperty(ROOT_PROPERTY, root.toString());
        assertThat(run("course", "generate")).as(err::toString).isZero();
        out.getBuffer().setLength(0);
    }

    @AfterEach
    void restoreTheRoot() {
        if (originalRoot == null) {
            System.clearProperty(ROOT_PROPERTY);
        } else {
            System.setProperty(ROOT_PROPERTY, originalRoot);
        }
    }

    @Test
    void aDemoEndsByPointingToTheFirstExercise() {
        assertThat(run("demo", "--chapter", "1")).as(err::toString).isZero();

        assertThat(out.toString()).startsWith("Chapter 1").contains("Packed twice: 0");
        assertThat(out.toString().strip()).endsWith("logwright check bounded-queue");
    }

    @Test
    void mineRunsThePassingClassesAndNoOthers() throws IOException {
        // This difference from the reference breaks no test, and shows in the demo's first paragraph.
        solve("bounded-queue", "BoundedQueue", "return capacity;", "return capacity == 4 ? 444 : capacity;");
        solve("dead-letters", "DeadLetterRouter", "> maxAttempts", ">= maxAttempts");

        assertThat(run("demo", "--chapter", "1", "--mine")).as(err::toString).isZero();

        assertThat(out.toString().replaceAll("\\s+", " "))
                .contains(
                        "BoundedQueue yours",
                        "SharedQueue the reference's: competing-consumers is not started",
                        "DeadLetterRouter the reference's: dead-letters does not pass",
                        "has room for 444",
                        "order-??, attempt 3",
                        "logwright check competing-consumers");
    }

    @Test
    void aChapterWithNoDemoIsWrongUsage() {
        assertThat(run("demo", "--chapter", "99")).isEqualTo(2);
        assertThat(run("demo", "--chapter", "0")).isEqualTo(2);

        assertThat(err.toString()).contains("no demo of chapter 99. Choose from 1, 2");
    }

    @Test
    void aMissingFileIsReportedBeforeAnythingStarts() {
        assertThat(run(
                        "demo",
                        "--chapter",
                        "1",
                        "--file",
                        root.resolve("absent.txt").toString()))
                .isEqualTo(1);

        assertThat(err.toString()).contains("absent.txt does not exist");
        assertThat(out.toString()).isEmpty();
    }

    private void solve(String id, String className, String from, String to) throws IOException {
        String answer = Files.readString(root.resolve("solutions/01-queue/" + id + "/" + className + ".java"));
        Files.writeString(
                root.resolve("exercises/01-queue/" + PACKAGE + className + ".java"), answer.replace(from, to));
    }

    private int run(String... arguments) {
        return Logwright.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }
}
