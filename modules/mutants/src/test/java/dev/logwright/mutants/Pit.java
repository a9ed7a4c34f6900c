package dev.logwright.mutants;

import static java.util.stream.Collectors.joining;

import dev.logwright.course.catalog.Exercise;
import dev.logwright.testkit.ClassOrigin;
import dev.logwright.testkit.Seed;
import dev.logwright.testkit.TimeLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.pitest.mutationtest.DetectionStatus;
import org.pitest.mutationtest.commandline.OptionsParser;
import org.pitest.mutationtest.commandline.PluginFilter;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.tooling.EntryPoint;

/** Runs PIT, with its default mutators, on the reference's classes of some exercises. */
final class Pit {
    private static final List<String> JVM_OPTIONS = List.of(
            "-ea",
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
            "-Dlogwright.seed=" + Seed.value(),
            // Any failing input kills a mutant, and the search for the smallest could pass for a hang.
            "-Djqwik.shrinking.default=OFF");

    /** One small change to a class, and what the tests made of it. */
    record Mutant(String className, String method, int line, String mutator, DetectionStatus status) {
        /** Reads a row of PIT's CSV report: file, class, mutator, method, line, status, killing test. */
        static Mutant parse(String row) {
            String[] cells = row.split(",", -1);
            return new Mutant(
                    OwnTestsOnly.outermost(cells[1]),
                    cells[3],
                    Integer.parseInt(cells[4]),
                    cells[2].substring(cells[2].lastIndexOf('.') + 1),
                    DetectionStatus.valueOf(cells[5]));
        }

        /** Tells whether the checker would fail it. PIT's own score also counts the mutants that it could not run. */
        boolean isKilled() {
            return status == DetectionStatus.KILLED
                    || status == DetectionStatus.TIMED_OUT
                    || status == DetectionStatus.MEMORY_ERROR;
        }

        @Override
        public String toString() {
            return status + " " + className + "." + method + ", line " + line + ": " + mutator;
        }
    }

    private Pit() {}

    /** Tries every mutant, and leaves PIT's reports in the folder. */
    static List<Mutant> run(List<Exercise> exercises, Path reports) throws IOException {
        PluginServices plugins = PluginServices.makeForContextLoader();
        new EntryPoint()
                .execute(null, options(exercises, reports, plugins), plugins, Map.of())
                .getError()
                .ifPresent(error -> {
                    throw new IllegalStateException("PIT did not finish", error);
                });
        return Files.readAllLines(reports.resolve("mutations.csv")).stream()
                .map(Mutant::parse)
                .toList();
    }

    private static ReportOptions options(List<Exercise> exercises, Path reports, PluginServices plugins) {
        String[] arguments = {
            "--targetClasses=" + list(exercises, each -> withNested(each.className())),
            "--targetTests=" + list(exercises, each -> withNested(each.testClass())),
            "--mutableCodePaths=" + list(exercises, each -> ClassOrigin.of(each.className())),
            "--sourceDirs=" + list(exercises, each -> each.reference().getParent()),
            "--reportDir=" + reports,
            "--outputFormats=CSV,HTML",
            "--threads=" + Runtime.getRuntime().availableProcessors(),
            // A time-out counts as a kill, so a mutant gets as long as the checker gives a student, and a little more.
            "--timeoutConst=" + TimeLimit.value().toMillis(),
            "--jvmArgs=" + String.join(",", JVM_OPTIONS)
        };
        return new OptionsParser(new PluginFilter(plugins)).parse(arguments).getOptions();
    }

    private static String withNested(String className) {
        return className + "," + className + "$*";
    }

    private static String list(List<Exercise> exercises, Function<Exercise, Object> part) {
        return exercises.stream().map(part).map(Object::toString).distinct().collect(joining(","));
    }
}
