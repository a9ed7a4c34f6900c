package dev.logwright.cli.course;

import dev.logwright.course.catalog.Capstone;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.trial.Detail;
import dev.logwright.course.trial.Verdict;

/** Prints verdicts: a line for each, and the whole lesson for a failure. */
final class VerdictView {
    private static final int ID_WIDTH = 24;

    private final Screen screen;

    VerdictView(Screen screen) {
        this.screen = screen;
    }

    void summary(Step step, Verdict verdict) {
        String word = switch (verdict.outcome()) {
            case PASSED -> screen.green("PASS ");
            case BROKEN -> screen.red("ERROR");
            default -> screen.red("FAIL ");
        };
        line(word, step, tally(step, verdict));
    }

    /** Prints the line for a step that was not worth running. */
    void skipped(Step step, String reason) {
        line(screen.yellow("TODO "), step, reason);
    }

    void lesson(Verdict verdict) {
        screen.blank();
        screen.line("  " + "Failed: " + screen.bold(verdict.headline()));
        int width = verdict.details().stream()
                .filter(VerdictView::isOneLine)
                .mapToInt(detail -> detail.label().length())
                .max()
                .orElse(0);
        boolean inTable = false;
        for (Detail detail : verdict.details()) {
            if (!inTable || !isOneLine(detail)) {
                screen.blank();
            }
            inTable = isOneLine(detail);
            if (inTable) {
                screen.line(
                        "  " + screen.dim(Screen.pad(detail.label(), width)) + "  " + colour(detail, detail.text()));
            } else {
                screen.line("  " + screen.dim(detail.label()));
                detail.text().lines().forEach(line -> screen.line("    " + colour(detail, line)));
            }
        }
    }

    private void line(String word, Step step, String note) {
        String name = step instanceof Capstone ? step.id() + " capstone" : step.id();
        screen.line(word + " " + screen.bold(Screen.pad(name, ID_WIDTH)) + " " + screen.dim(note));
    }

    private String colour(Detail detail, String line) {
        return switch (detail.label()) {
            case "Expected" -> screen.green(line);
            case "Actual", "Thrown" -> screen.red(line);
            default -> line.startsWith("> ") ? screen.bold(line) : line;
        };
    }

    private static boolean isOneLine(Detail detail) {
        return !detail.text().contains("\n");
    }

    private static String tally(Step step, Verdict verdict) {

        if (step instanceof Exercise exercise && exercise.isProperty()) {
            return verdict.passed() ? verdict.headline() : "your property does not pass yet";
        }
        if (verdict.tests() == 0) {
            return "no test ran";
        }
        String share = step instanceof Capstone capstone && capstone.wholeCourse() ? "; " + verdict.headline() : "";
        return verdict.passed()
                ? Screen.count(verdict.testsPassed(), "test") + " passed" + share
                : "stopped at test " + Math.min(verdict.testsPassed() + 1, verdict.tests()) + " of " + verdict.tests();
    }
}
