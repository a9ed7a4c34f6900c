package dev.logwright.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.StudentBuild.Included;
import dev.logwright.course.StudentBuild.LeftOut;
import dev.logwright.course.check.Progress;
import dev.logwright.course.check.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StudentBuildTest extends FixtureTest {
    @Test
    void aPassingClassShadowsTheReferenceAndAWrongClassPathIsNoticed() throws Exception {
        fixture.solve("tally");
        StudentBuild build = StudentBuild.compile(fixture.workspace);
        assertThat(build.included()).containsExactly(new Included("tally", "01-sums", "dev.sums.Tally"));
        assertThat(build.leftOut()).containsExactly(new LeftOut("doubler", "01-sums", "is not started"));
        assertThat(new Progress(fixture.workspace).status(fixture.exercise("tally")))
                .isEqualTo(Status.PASSED);

        // A later edit takes the class out of the next build, and leaves this one as it was.
        fixture.solve("tally", "int total = 0;", "int total = ;");
        assertThat(StudentBuild.compile(fixture.workspace).leftOut())
                .contains(new LeftOut("tally", "01-sums", "does not pass: Tally.java does not compile"));

        Run shadowed = runChild(build, build.classPath(), fixture.workspace.classPath());
        assertThat(shadowed.output()).isEqualToIgnoringNewLines("[dev.sums.Tally]");
        Run reversed = runChild(build, fixture.workspace.classPath(), build.classPath());
        assertThat(reversed.status()).isNotZero();
        assertThat(reversed.output()).contains("dev.sums.Tally should be your version");
    }

    @Test
    void aJvmThatWasPromisedNothingHasNothingToVerify() {
        assertThat(Shadowing.verify()).isEmpty();
    }

    private static Run runChild(StudentBuild build, List<Path> first, List<Path> second) throws Exception {
        return java(
                Stream.concat(first.stream(), second.stream()).toList(),
                Stream.concat(build.jvmOptions().stream(), Stream.of(Child.class.getName()))
                        .toList(),
                Map.of());
    }

    static final class Child {
        public static void main(String[] args) {
            System.out.println(Shadowing.verify());
        }

        private Child() {}
    }
}
