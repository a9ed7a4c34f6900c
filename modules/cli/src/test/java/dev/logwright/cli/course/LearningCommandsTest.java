package dev.logwright.cli.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.logwright.cli.Logwright;
import dev.logwright.course.catalog.Course;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.course.check.Javac;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import picocli.CommandLine.Help;

/** The commands as a student meets them, on the course module's small fixture. */
@Isolated("sets the system properties that name the checkout")
class LearningCommandsTest {
    private static final Path FIXTURE = Path.of("../course/src/test/resources/fixture");

    private final Properties before = (Properties) System.getProperties().clone();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private Course course;

    @BeforeEach
    void createCourse(@TempDir Path root) throws IOException {
        TextFiles.under(FIXTURE, "")
                .forEach(file -> TextFiles.write(root.resolve(FIXTURE.relativize(file)), TextFiles.read(file)));
        course = Course.read(root);
        Path classes = Files.createDirectory(root.resolve("classes"));
        Javac.compiler()
                .run(
                        null,
                        null,
                        null,
                        "-d",
                        classes.toString(),
                        exercise("tally").reference().toString(),
                        exercise("doubler").reference().toString());
        System.setProperty("logwright.root", root.toString());
        System.setProperty("java.class.path", classes + File.pathSeparator + System.getProperty("java.class.path"));
        assertThat(run("course", "generate")).isZero();
    }

    @AfterEach
    void restoreProperties() {
        System.setProperties(before);
    }

    @Test
    void aChapterIsCheckedWithItsCapstoneAndProgressFollows() throws IOException {
        assertThat(run()).isZero();
        assertThat(out.toString()).contains("0 of 3 passed", "show tally");
        solve("tally");
        solve("doubler");

        assertThat(run("check", "1")).isOne();
        assertThat(out.toString())
                .containsSubsequence(
                        "PASS  tally",
                        "PASS  doubler",
                        "TODO  doubler-property",
                        "PASS  01-sums capstone",
                        "3 of 4 passed")
                .doesNotContain("\u001b");

        assertThat(run("list", "--json")).isZero();
        JsonNode list = new ObjectMapper().readTree(out.toString());
        assertThat(list.findValuesAsText("status")).containsExactly("passed", "passed", "todo");
        assertThat(list.get(0).get("chapter").intValue()).isOne();
        assertThat(list.get(0).get("starter").asText())
                .isEqualTo("exercises/01-sums/src/main/java/dev/sums/Tally.java");
        assertThat(list.get(0).get("reference").asText())
                .isEqualTo("modules/01-sums/src/main/java/dev/sums/Tally.java");
    }

    @Test
    void checkAloneTakesTheExerciseInHand() {
        TextFiles.write(exercise("doubler").starter(), "class {");
        assertThat(run("check")).isOne();
        assertThat(out.toString()).contains("FAIL  doubler", "Doubler.java does not compile");
    }

    @Test
    void wrongUsageSuggestsTheNearestAndExitsWithTwo() {
        assertThat(run("check", "taly")).isEqualTo(2);
        assertThat(err.toString()).contains("Did you mean tally?");
        assertThat(out.toString()).isEmpty();
        assertThat(run("check", "tally", "--all")).isEqualTo(2);
        assertThat(run("reset")).isEqualTo(2);
        assertThat(run("chek")).isEqualTo(2);
    }

    @Test
    void aFailureNamesItsCauseWithoutAStackTrace() throws IOException {
        Files.delete(exercise("tally").hintFile());
        assertThat(run("hint", "tally")).isOne();
        assertThat(err.toString()).contains("tally.md: the file is missing").hasLineCount(1);
    }

    @Test
    void anExerciseThatCannotBeReadKeepsItsChapterFromPassing() throws IOException {
        Files.delete(exercise("doubler-property").taskFile());
        assertThat(run("check", "--all")).isOne();
        assertThat(err.toString()).contains("could not be read");
        assertThat(run("course", "prove")).isOne();
        assertThat(run("doctor")).isOne();
    }

    @Test
    void theTaskComesWholeAndTheHintsOneAtATime() {
        run("show", "tally");
        assertThat(out.toString()).contains("2 × 3 → 6", "sums/Tally.java").doesNotContain("---");
        run("hint", "tally");
        assertThat(out.toString()).contains("Think.").doesNotContain("Add.");
        run("hint", "tally");
        assertThat(out.toString()).contains("Add.").doesNotContain("Use plus.");
        run("hint", "tally");
        run("hint", "tally");
        assertThat(out.toString()).contains("Use plus.", "solution tally");
    }

    @Test
    void theSolutionIsShownBesideTheStudentsWork() {
        Exercise tally = exercise("tally");
        TextFiles.write(tally.starter(), TextFiles.read(tally.answer()).replace("+= amount", "-= amount"));
        assertThat(run("solution", "tally")).isZero();
        assertThat(out.toString())
                .contains("It adds.")
                .containsPattern("- +total -= amount;\\R\\+ +total \\+= amount;");
    }

    @Test
    void everyResetKeepsItsOwnBackup() {
        Path starter = exercise("tally").starter();
        String original = TextFiles.read(starter);
        for (String work : List.of("first", "second")) {
            TextFiles.write(starter, work);
            assertThat(run("doctor")).isZero();
            assertThat(run("course", "generate")).isOne();
            assertThat(run("reset", "tally")).isZero();
            assertThat(starter).hasContent(original);
        }
        assertThat(TextFiles.under(course.root().resolve(".logwright/backups"), ""))
                .map(TextFiles::read)
                .containsExactly("first", "second");
    }

    @Test
    void watchChecksEachSaveAndMovesOn() throws Exception {
        InputStream keyboard = System.in;
        try (var keys = new PipedOutputStream()) {
            System.setIn(new PipedInputStream(keys));
            var watch = new FutureTask<>(() -> run("watch"));
            new Thread(watch).start();
            awaitOutput("Watching tally");
            TextFiles.write(exercise("tally").starter(), "class {");
            awaitOutput("does not compile");
            solve("tally");
            awaitOutput("PASS  tally", "Twice as much", "Watching doubler");
            keys.write("q\n".getBytes(UTF_8));
            assertThat(watch.get(1, TimeUnit.MINUTES)).isZero();
        } finally {
            System.setIn(keyboard);
        }
    }

    private void awaitOutput(String... texts) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(out.toString()).containsSubsequence(texts));
    }

    private int run(String... arguments) {
        out.getBuffer().setLength(0);
        err.getBuffer().setLength(0);
        return Logwright.commandLine()
                .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF))
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }

    private Exercise exercise(String id) {
        return course.exercise(id).orElseThrow();
    }

    private void solve(String id) {
        TextFiles.write(exercise(id).starter(), TextFiles.read(exercise(id).answer()));
    }
}
