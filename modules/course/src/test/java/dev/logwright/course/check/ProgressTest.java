package dev.logwright.course.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.course.FixtureCourse;
import dev.logwright.course.FixtureTest;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Source;
import dev.logwright.course.catalog.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest extends FixtureTest {
    private Progress progress() {
        return new Progress(fixture.workspace);
    }

    private Exercise pass(String id) {
        Exercise exercise = fixture.solve(id);
        progress().record(exercise, progress().fingerprint(exercise, Source.workOnAll(exercise)));
        return exercise;
    }

    @Test
    void aPassLastsUntilTheWorkOrItsTestsChange() {
        assertThat(progress().status(fixture.exercise("tally"))).isEqualTo(Status.TODO);
        Exercise tally = pass("tally");
        assertThat(progress().status(tally)).isEqualTo(Status.PASSED);
        fixture.solve("tally", "= 0", "= 1");
        assertThat(progress().status(tally)).isEqualTo(Status.STARTED);
        fixture.solve("tally");
        fixture.solve("doubler-property");
        assertThat(progress().status(tally)).isEqualTo(Status.PASSED);
        FixtureCourse.edit(tally.testFile(), "tries = 50", "tries = 60");
        assertThat(progress().status(tally)).isEqualTo(Status.STARTED);
    }

    @Test
    void aNewReferenceKeepsThePassButNeedsANewCheckBeforeUse() {
        Exercise tally = pass("tally");
        assertThat(progress().passedOnThisBuild(tally, Source.workOnAll(tally))).isTrue();
        TextFiles.write(fixture.workspace.classPath().get(0).resolve("new.txt"), "");
        assertThat(progress().passedOnThisBuild(tally, Source.workOnAll(tally))).isFalse();
        assertThat(progress().status(tally)).isEqualTo(Status.PASSED);
    }

    @Test
    void nextIsTheWorkInHandOrElseTheFirstOpenStep() {
        assertThat(progress().next(fixture.course())).contains(fixture.exercise("tally"));
        Exercise doubler = fixture.solve("doubler");
        assertThat(progress().next(fixture.course())).contains(doubler);
        List.of("tally", "doubler", "doubler-property").forEach(this::pass);
        assertThat(progress().next(fixture.course())).contains(fixture.chapter().capstone());
    }

    @Test
    void aDamagedFileKeepsWhatCanBeReadAndWarnsOnce() throws IOException {
        Exercise tally = pass("tally");
        Files.write(
                fixture.workspace.state("progress.properties"),
                new byte[] {0, -1, '\\', 'u'},
                StandardOpenOption.APPEND);
        assertThat(progress().status(tally)).isEqualTo(Status.PASSED);
        assertThat(progress().hintsSeen(tally)).isZero();
        assertThat(fixture.warnings).singleElement().asString().contains("was damaged");
    }

    @Test
    void aLaterFormatIsLeftAlone() {
        Path file = fixture.workspace.state("progress.properties");
        TextFiles.write(file, "format=2\n{}\n");
        assertThatThrownBy(this::progress).hasMessageContaining("format 2");
        assertThat(file).hasContent("format=2\n{}\n");
    }
}
