package dev.logwright.cli.sim;

import dev.logwright.simulator.run.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The line that ends the report of a failed run. It is for the reader, and is also how the JVM that asked learns of it.
 *
 * @param codes of the invariants that broke, earliest first
 */
record Failure(long seed, List<String> codes) {
    private static final Pattern LINE = Pattern.compile("[Ss]eed (-?\\d+) FAILED \\(([^)]+)\\)");

    static String line(Run run, Outcome outcome) {
        String codes = outcome.violations().stream()
                .map(violation -> violation.invariant().code())
                .collect(Collectors.joining(", "));
        return run + " FAILED (" + codes + "). Trace hash " + outcome.hash();
    }

    static Optional<Failure> findIn(String output) {
        Matcher line = LINE.matcher(output);
        return line.find()
                ? Optional.of(new Failure(
                        Long.parseLong(line.group(1)), List.of(line.group(2).split(", "))))
                : Optional.empty();
    }
}
