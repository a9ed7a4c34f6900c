package dev.logwright.course.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.course.FixtureCourse;
import dev.logwright.course.FixtureTest;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.TextFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest extends FixtureTest {
    @Test
    void eachRegionGetsItsStandInAndOnlyItsImportsGo() {
        Exercise tally = fixture.exercise("tally");
        TextFiles.write(tally.reference(), """
                package dev.sums;

                import static java.lang.Math.abs;

                import java.util.ArrayList;
                import java.util.BitSet;
                import java.util.List;

                /** Not an ArrayList, but like a {@link List}. */
                class Tally {
                    // exercise-begin
                    private final List<Integer> amounts;

                    // exercise-end

                    Tally() {
                        // exercise-begin
                        amounts = new ArrayList<>();
                        // exercise-end
                    }

                    int aMethodWhoseNameIsSoLongThatTheThrowMustBeWrapped(int amount) {
                        // exercise-begin
                        return abs(amount);
                        // exercise-end
                    }
                }
                """);
        assertThat(new Cutter(tally).starter().text()).isEqualTo("""
                package dev.sums;

                import java.util.BitSet;
                import java.util.List;

                /** Not an ArrayList, but like a {@link List}. */
                class Tally {
                    // Add your own private fields and helper methods here.

                    Tally() {
                        // Set up your own fields here.
                    }

                    int aMethodWhoseNameIsSoLongThatTheThrowMustBeWrapped(int amount) {
                        throw new UnsupportedOperationException(
                                "not written yet: Tally.aMethodWhoseNameIsSoLongThatTheThrowMustBeWrapped");
                    }
                }
                """);
        assertThat(new Cutter(tally).answer().text())
                .doesNotContain("exercise-", "\n\n\n")
                .contains("return abs(amount);");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            // exercise-end   | ''                          | Doubler.java:8: this region never ends
            // exercise-begin | ''                          | Doubler.java:13: this marker ends no region
            // exercise-begin | int a; // exercise-begin    | must be alone on its line
            // exercise-end   | } void b() {~// exercise-end | must end in the same method
            // exercise-      | //                          | has no region
            """)
    void aMisplacedMarkerIsNamed(String old, String changed, String cause) {
        FixtureCourse.edit(fixture.exercise("doubler").reference(), old, changed.replace('~', '\n'));
        assertThatThrownBy(() -> Generator.generate(fixture.chapter())).hasMessageContaining(cause);
    }

    @Test
    void anUntouchedStarterFollowsTheReferenceAndAnEditedOneIsKept() {
        Exercise tally = fixture.exercise("tally");
        Exercise doubler = fixture.solve("doubler");
        String work = TextFiles.read(doubler.starter());
        FixtureCourse.edit(tally.reference(), "A running total", "A sum");
        FixtureCourse.edit(doubler.reference(), "Doubles by", "Doubles through");

        assertThat(Generator.generate(fixture.chapter()).kept()).containsExactly(doubler);
        assertThat(tally.starter()).content().contains("A sum");
        assertThat(doubler.starter()).hasContent(work);
        assertThat(Generator.generate(fixture.chapter())).isEqualTo(new Generator.Result(List.of(), List.of(doubler)));
    }
}
