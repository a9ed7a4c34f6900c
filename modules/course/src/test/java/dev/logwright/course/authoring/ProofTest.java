package dev.logwright.course.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.FixtureCourse;
import dev.logwright.course.FixtureTest;
import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Markers;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.catalog.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProofTest extends FixtureTest {
    private List<String> problemsOf(Step step) {
        return new Proof(fixture.workspace).problemsOf(step);
    }

    @Test
    void aSoundPropertyExerciseIsProved() {
        assertThat(problemsOf(fixture.exercise("doubler-property"))).isEmpty();
    }

    @Test
    void aWrongAnswerMustCompileAndBeRejectedByATest() {
        Exercise tally = fixture.exercise("tally");
        Path wrong = tally.solutionFolder().resolve("wrong");
        FixtureCourse.edit(wrong.resolve("drops-the-sign.diff"), "Math.abs(amount)", "amount + 0");
        FixtureCourse.edit(wrong.resolve("keeps-the-last.diff"), "total = amount;", "total = amont;");
        FixtureCourse.edit(wrong.resolve("starts-at-one.diff"), "= 1;", "= 0; System.exit(1);");
        assertThat(problemsOf(tally))
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("drops-the-sign.diff: every test passes"),
                        problem -> assertThat(problem).contains("keeps-the-last.diff", "does not compile"),
                        problem -> assertThat(problem).contains("starts-at-one.diff: no test got to reject"));
    }

    @Test
    void aStarterMustCompileAndAnExerciseMustBeWhole() throws IOException {
        Exercise doubler = fixture.exercise("doubler");
        FixtureCourse.edit(
                doubler.reference(),
                "private Doubler() {}",
                "static final int TWO = 2; enum Kind {}\nprivate static final int KEPT = own();\n"
                        + "// exercise-begin\nprivate static int own() { return 0; }\n// exercise-end");
        FixtureCourse.compile(fixture.workspace.classPath().get(0), fixture.root.resolve("modules/01-sums/src/main"));
        FixtureCourse.edit(
                doubler.testFile(),
                "@Property(tries = 20)",
                "@net.jqwik.api.Example",
                "@ForAll short amount) {",
                ") { int amount = 1;");
        FixtureCourse.edit(doubler.hintFile(), "## The approach", "");
        Files.delete(doubler.workedAnswer());
        for (Path file : doubler.wrongAnswers()) {
            Files.delete(file);
        }
        assertThat(String.join("\n", problemsOf(doubler)))
                .contains(
                        "doubler.md: needs three sections",
                        "README.md: the worked answer is missing",
                        "needs at least 3 wrong answers, and has 0",
                        "DoublerTest.java: has no @Property",
                        "the field TWO must be private",
                        "the nested type Kind must be private",
                        "Doubler.java: is not what the generator makes",
                        "its starter must compile");
    }

    @Test
    void theCapstoneMustPassAndNothingMayBeStaleOrLeftOver() {
        Chapter chapter = fixture.chapter();
        FixtureCourse.edit(chapter.capstone().testFile(), "2_000_000", "3");
        FixtureCourse.edit(fixture.exercise("tally").taskFile(), "minutes: 5", "minutes: 6");
        TextFiles.write(chapter.folder().resolve("src/main/java/Old.java"), "");
        TextFiles.write(fixture.root.resolve("solutions/01-sums/old/README.md"), "");
        TextFiles.write(fixture.root.resolve("modules/01-sums/src/main/java/Marked.java"), Markers.BEGIN);
        TextFiles.write(fixture.root.resolve("solutions/02-gone/old/README.md"), "");
        assertThat(problemsOf(chapter.capstone()))
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("README.md: is not what the generator makes"),
                        problem -> assertThat(problem).contains("Old.java: belongs to no exercise"),
                        problem -> assertThat(problem).contains("README.md: belongs to no exercise"),
                        problem -> assertThat(problem).contains("Marked.java: belongs to no exercise"),
                        problem -> assertThat(problem).contains("the reference does not pass: a million doubles"));
        assertThat(new Proof(fixture.workspace).problemsOf(fixture.course()))
                .singleElement()
                .asString()
                .contains("02-gone");
    }
}
