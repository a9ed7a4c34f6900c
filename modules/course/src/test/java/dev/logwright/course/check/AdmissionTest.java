package dev.logwright.course.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.FixtureTest;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.course.trial.Outcome;
import dev.logwright.course.trial.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionTest extends FixtureTest {
    private String refusalOf(Exercise exercise) {
        Verdict verdict = new Checker(fixture.workspace).check(exercise);
        assertThat(verdict.outcome()).isEqualTo(Outcome.UNUSABLE);
        return verdict.describe();
    }

    @Test
    void aCompileErrorPointsAtItsPlace() {
        assertThat(refusalOf(fixture.solve("tally", "return total;", "return total")))
                .isEqualTo("""
                Tally.java does not compile
                  Error: ';' expected
                    exercises/01-sums/src/main/java/dev/sums/Tally.java:20
                    > 20 | return total
                                       ^""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public int total()         | public long total()                         | Expected: public int total()
            public int total()         | int total()                                 | Expected: public int total()
            public int total()         | public int total() throws Exception         | Expected: public int total()
            add(int amount)            | add(Integer amount)                         | Expected: public void add(int)
            public final class Tally { | public final class Tally { private Tally() {} | Expected: public Tally()
            public final class Tally   | final class Tally                           | Expected: public final class Tally
            package dev.sums;          | package dev.other;                          | does not declare dev.sums.Tally
            /** A running total. */    | class Doubler {}                            | second top-level class
            """)
    void aClassThatNoLongerFitsIsRefused(String old, String changed, String words) {
        assertThat(refusalOf(fixture.solve("tally", old, changed))).contains(words);
    }

    @Test
    void aHelperInAFileOfItsOwnIsExplained() {
        Exercise tally = fixture.solve("tally", "int total = 0;", "int total = Helper.ZERO;");
        TextFiles.write(
                tally.starter().resolveSibling("Helper.java"), "package dev.sums; class Helper { static int ZERO; }");
        assertThat(refusalOf(tally)).contains("An exercise is one file");
    }

    @Test
    void aStarterThatIsGoneDoesNotPassOnTheReference() throws IOException {
        Exercise tally = fixture.exercise("tally");
        TextFiles.write(tally.starter(), "// nothing\n");
        assertThat(refusalOf(tally)).contains("does not declare", "reset tally");
        TextFiles.write(tally.starter(), "");
        assertThat(refusalOf(tally)).contains("Tally.java is empty", "reset tally");
        Files.delete(tally.starter());
        assertThat(refusalOf(tally)).contains("Tally.java is missing", "reset tally");
    }
}
