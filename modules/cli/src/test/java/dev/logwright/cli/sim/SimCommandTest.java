package dev.logwright.cli.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.simulator.run.Simulations;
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

class SimCommandTest {
    private static final Path CHECKOUT = Path.of("../..");
    private static final String ROOT_PROPERTY = "logwright.root";
    private static final String ACKS = "07-replication/src/main/java/dev/logwright/replication/Acks.java";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final String originalRoot = System.getProperty(ROOT_PROPERTY);
    private Path root;

    /** Copies chapter 7 without its starters, so that whatever the checkout's owner has written plays no part. */
    @BeforeEach
    void makeACheckout(@TempDir Path folder) throws IOException {
        root = folder.resolve("my course");
        for (String part : List.of(
                "exercises/07-replication",
                "solutions/07-replication",
                "solutions/stories",
                "modules/07-replication/src")) {
            for (Path file : TextFiles.under(CHECKOUT.resolve(part), "")) {
                String name = TextFiles.relative(CHECKOUT, file);
                if (!name.contains("/target/") && !name.startsWith("exercises/07-replication/src/main/")) {
                    Files.createDirectories(root.resolve(name).getParent());
                    Files.copy(file, root.resolve(name));
                }
            }
        }
        System.setProperty(ROOT_PROPERTY, root.toString());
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
    void aSeedHasTheSameHashInAnotherJvmAndAnotherSeedHasNot() {
        assertThat(run("sim", "--seed", "7")).as(out::toString).isZero();

        assertThat(out.toString().strip())
                .endsWith("Trace hash " + Simulations.ofSeed(7, event -> {}).hash())
                .doesNotEndWith(Simulations.ofSeed(8, event -> {}).hash());
    }

    @Test
    void aStoryWithoutItsRuleSaysWhatBrokeAndHowToReplayIt() {
        assertThat(run("sim", "--story", "pending-expansion", "--bug", "pending-expansion"))
                .isOne();

        assertThat(out.toString())
                .contains(
                        "Must a write wait for it?",
                        "Every record that was acknowledged or read stays at its offset (H1)",
                        "sim --story pending-expansion --seed 1 --bug pending-expansion --trace");
    }

    @Test
    void theProofRefusesABugThatTheStorySurvives() throws IOException {
        Path stories = root.resolve("solutions/stories");
        Files.writeString(stories.resolve("lone-leader.diff"), Files.readString(stories.resolve("zombie-fetch.diff")));
        Files.writeString(stories.resolve("no-such-story.diff"), "");

        assertThat(run("course", "prove", "lone-leader")).isOne();

        assertThat(out.toString()).contains("must break [H1], but it passes", "no-such-story.diff: no story");
    }

    @Test
    void mineRunsTheStudentsClass() throws IOException {
        assertThat(run("course", "generate")).as(err::toString).isZero();
        String reference = Files.readString(root.resolve("modules").resolve(ACKS));
        Files.writeString(
                root.resolve("exercises").resolve(ACKS),
                reference.replace(
                        "private Acks() {}", "private Acks() {} static { System.out.println(\"my Acks\"); }"));

        assertThat(run("sim", "--story", "lone-leader", "--mine"))
                .as(out::toString)
                .isZero();

        assertThat(out.toString()).contains("Your classes: ", "my Acks", "lone-leader, seed 1 passed");
    }

    @Test
    void theStoriesAreListedWithTheirRules() {
        assertThat(run("sim", "--list")).isZero();
        assertThat(out.toString()).containsPattern("zombie-fetch +A fetch counts only");
    }

    @Test
    void wrongUsageIsExplainedBeforeAnythingRuns() {
        assertThat(run("sim", "--story", "zombie-fech")).isEqualTo(2);
        assertThat(run("sim", "--seeds", "0")).isEqualTo(2);
        assertThat(run("sim", "--seeds", "2", "--trace")).isEqualTo(2);
        assertThat(run("sim", "--seeds", "2", "--seed", Long.toString(Long.MAX_VALUE)))
                .isEqualTo(2);
        assertThat(run("sim", "--mine", "--bug", "lone-leader")).isEqualTo(2);

        assertThat(err.toString())
                .contains(
                        "Did you mean zombie-fetch?", "at least 1", "show one run", "No seed is higher", "with --mine");
        assertThat(out.toString()).isEmpty();
    }

    private int run(String... arguments) {
        return Logwright.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
