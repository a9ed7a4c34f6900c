package dev.logwright.course.check;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.FixtureCourse;
import dev.logwright.course.FixtureTest;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.course.trial.Outcome;
import dev.logwright.course.trial.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What a student is told about code that runs and returns. */
class CheckerTest extends FixtureTest {
    private Verdict check(Step step) {
        return new Checker(fixture.workspace).check(step);
    }

    @Test
    void aStarterNamesTheMethodToWrite() {
        Verdict verdict = check(fixture.exercise("tally"));
        assertThat(verdict.outcome()).isEqualTo(Outcome.NOT_WRITTEN);
        assertThat(verdict.describe()).contains("Tally.total is not written yet", "sums/Tally.java:13");
    }

    @Test
    void theFirstFailureInSourceOrderGivesRuleExpectedActualAndLine() {
        Verdict verdict =
                check(fixture.solve("tally", "int total = 0;", "int total = 1; System.out.println(\"PASS \\u001b\");"));
        assertThat(verdict.describe()).isEqualTo("""
                zero is where a tally starts
                  Rule: nothing has been added
                  Expected: 0
                  Actual: 1
                  The test: exercises/01-sums/src/test/java/dev/sums/TallyTest.java:13
                    > 13 | assertThat(new Tally().total()).as("nothing has been added").isEqualTo(0);
                  Printed: PASS \\u001b""");
    }

    @Test
    void aPropertyGivesItsSmallestInputByNameAndTheStudentsLine() {
        Verdict verdict = check(fixture.solve(
                "tally",
                "amounts.add(amount);",
                "if (amount < 0) throw new IllegalStateException(\"got \" + amount);\namounts.add(amount);"));
        assertThat(verdict.testsPassed()).isEqualTo(2);
        assertThat(verdict.describe())
                .contains(
                        "the total is the sum",
                        "IllegalStateException: got -1",
                        "Smallest input: amounts = [-1]",
                        "Tally.java:12")
                .doesNotContain("jqwik", "junit");
    }

    @Test
    void aBrokenExerciseDoesNotAffectOneThatUsesItsClass() {
        fixture.solve("tally", "return total;", "return");
        fixture.solve("doubler-property", "assertThat(", "assertTha(");
        assertThat(check(fixture.solve("doubler")).describe()).isEqualTo("every test passes");
    }

    @Test
    void aFileSavedOnWindowsPassesWithItsOwnHelpers() throws IOException {
        Exercise tally = fixture.solve(
                "tally", "public int total", "static class Mine {}\nvoid extra() {}\npublic synchronized int total");
        Files.writeString(
                tally.starter(), "\uFEFF" + TextFiles.read(tally.starter()).replace("\n", "\r\n"), UTF_16LE);
        assertThat(check(tally).passed()).isTrue();
    }

    @Test
    void aCapstoneRunsOnTheStudentsClassesTogether() {
        fixture.solve("tally", "amounts.add(amount);", "amounts.add((int) (short) amount);");
        fixture.solve("doubler");
        assertThat(check(fixture.chapter().capstone()).describe()).contains("a million doubles", "Actual: 33920");
    }

    @Test
    void aCapstoneOfTheWholeCourseRunsOnPassingClassesOfOtherChapters() {
        Path last = fixture.root.resolve("exercises/02-more");
        Path first = fixture.chapter().folder();
        for (Path file : TextFiles.under(first, "")) {
            TextFiles.write(last.resolve(first.relativize(file)), TextFiles.read(file));
        }
        String common = "title=Sums\nhours=1\ncapstone=dev.sums.SumsCapstoneTest\n";
        TextFiles.write(first.resolve("chapter.properties"), common + "exercises=tally");
        TextFiles.write(last.resolve("chapter.properties"), common + "exercises=doubler\ncapstone.classes=course");
        TextFiles.write(
                last.resolve("src/main/java/dev/sums/Doubler.java"),
                TextFiles.read(fixture.root.resolve("solutions/01-sums/doubler/Doubler.java")));
        var capstone = fixture.course().chapters().get(1).capstone();

        assertThat(check(capstone).headline()).isEqualTo("1 of the course's 2 classes were yours");
        fixture.solve("tally");
        assertThat(check(capstone).headline()).isEqualTo("2 of the course's 2 classes were yours");
        assertThat(fixture.warnings).isEmpty();

        fixture.solve("tally", "amounts.add(amount);", "amounts.add((int) (short) amount);");
        assertThat(check(capstone).describe()).contains("Actual: 33920");

        fixture.solve("tally", "int total = 0;", "int total = ;");
        assertThat(check(capstone).headline()).isEqualTo("1 of the course's 2 classes were yours");
        assertThat(fixture.warnings).singleElement().asString().contains("tally does not pass");
    }

    @Test
    void aWeakPropertyIsToldWhichMistakeItMissed() {
        Verdict verdict = check(fixture.solve("doubler-property", "isEqualTo(amount + amount)", "isLessThan(100_000)"));
        assertThat(verdict.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(verdict.describe()).contains("lets a wrong answer through", "Once is not twice.");
    }

    @Test
    void aPropertyThatRejectsEverythingFails() {
        Verdict verdict = check(fixture.solve("doubler-property", "amount + amount", "100_000"));
        assertThat(verdict.describe()).contains("rejects the reference", "amount = 0");
    }

    @Test
    void aTestClassWithNoTestsDoesNotPass() {
        Exercise doubler = fixture.solve("doubler");
        FixtureCourse.edit(doubler.testFile(), "@Property(tries = 20)", "");
        assertThat(check(doubler).describe()).contains("has no test that ran");
    }
}
