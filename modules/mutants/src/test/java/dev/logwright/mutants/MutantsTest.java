package dev.logwright.mutants;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.course.catalog.Course;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.mutants.Pit.Mutant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pitest.mutationtest.DetectionStatus;

/** Tests the exercises' tests: a mutant that survives them may be a wrong answer that a student would pass with. */
class MutantsTest {
    private static final double LEAST_PERCENT_KILLED = 90;

    private final Course course = Course.read(Path.of("../..").toAbsolutePath().normalize());

    @Test
    void theExercisesOwnTestsKillNineMutantsInTen() throws IOException {
        assertThat(course.problems()).isEmpty();
        // Where the student writes the property, the exercise's class is a test, and there is nothing to mutate.
        List<Exercise> exercises =
                chosen().filter(exercise -> !exercise.isProperty()).toList();
        assertThat(exercises)
                .as("the chosen exercises that have a class to mutate")
                .isNotEmpty();

        List<Mutant> mutants = Pit.run(exercises, Path.of("target", "pit-reports"));

        long killed = mutants.stream().filter(Mutant::isKilled).count();
        double percent = 100.0 * killed / mutants.size();
        mutants.stream()
                .filter(mutant -> mutant.status() != DetectionStatus.KILLED)
                .sorted(Comparator.comparing(Mutant::className).thenComparingInt(Mutant::line))
                .forEach(System.out::println);
        System.out.printf(
                "%d classes, %d of %d mutants killed (%.1f%%): %s%n",
                exercises.size(),
                killed,
                mutants.size(),
                percent,
                mutants.stream().collect(groupingBy(Mutant::status, TreeMap::new, counting())));
        assertThat(mutants.stream().map(Mutant::className).distinct())
                .as("the classes that were mutated")
                .hasSameElementsAs(exercises.stream().map(Exercise::className).toList());
        assertThat(percent).as("percent of mutants killed").isGreaterThanOrEqualTo(LEAST_PERCENT_KILLED);
    }

    /** Returns the chapters and exercises in {@code -Dlogwright.exercises}, which commas separate, or else all. */
    private Stream<Exercise> chosen() {
        String names = System.getProperty("logwright.exercises");
        return names == null
                ? course.exercises().stream()
                : Stream.of(names.split(",")).flatMap(this::called).distinct();
    }

    private Stream<Exercise> called(String name) {
        return course.chapter(name)
                .map(chapter -> chapter.exercises().stream())
                .or(() -> course.exercise(name).map(Stream::of))
                .orElseThrow(() -> new IllegalArgumentException("no chapter or exercise is called '" + name + "'"));
    }
}
