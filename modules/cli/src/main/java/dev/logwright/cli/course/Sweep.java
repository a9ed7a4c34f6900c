package dev.logwright.cli.course;

import dev.logwright.course.catalog.Capstone;
import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.check.Checker;
import dev.logwright.course.check.Status;
import dev.logwright.course.check.TwoAtATime;
import dev.logwright.course.trial.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks many steps: a line for each, and then the lesson of the first that failed. */
final class Sweep {
    private final Desk desk;
    private final Checker checker;
    private final VerdictView view;
    private final List<Step> passed = new ArrayList<>();
    private final Map<Step, Verdict> failed = new LinkedHashMap<>();

    Sweep(Desk desk, Checker checker) {
        this.desk = desk;
        this.checker = checker;
        this.view = new VerdictView(desk.screen());
    }

    /** Checks whole chapters, and returns whether every step passed. */
    boolean check(List<Step> steps) {
        for (Chapter chapter : desk.course().chapters()) {
            if (steps.contains(chapter.capstone())) {
                check(chapter);
            }
        }
        Screen screen = desk.screen();
        if (passed.size() == steps.size()) {
            return true;
        }
        screen.blank();
        screen.line(passed.size() + " of " + steps.size() + " passed."
                + failed.keySet().stream()
                        .findFirst()
                        .map(step -> " The first failure is in " + step.id() + ":")
                        .orElse(""));
        failed.values().stream().findFirst().ifPresent(view::lesson);
        return false;
    }

    private void check(Chapter chapter) {
        TwoAtATime.run(
                chapter.exercises(),
                this::checkIfStarted,
                (exercise, verdict) -> verdict.ifPresentOrElse(
                        result -> note(exercise, result), () -> view.skipped(exercise, "not started")));
        Capstone capstone = chapter.capstone();
        if (passed.containsAll(capstone.parts())) {
            note(capstone, checker.check(capstone));
        } else {
            view.skipped(capstone, "runs once the chapter's classes pass");
        }
    }

    /** The proof shows that every starter fails, so there is no need to run one. */
    private Optional<Verdict> checkIfStarted(Exercise exercise) {
        return desk.progress().status(exercise) == Status.TODO
                ? Optional.empty()
                : Optional.of(checker.check(exercise));
    }

    private void note(Step step, Verdict verdict) {
        view.summary(step, verdict);
        if (verdict.passed()) {
            passed.add(step);
        } else {
            failed.put(step, verdict);
        }
    }
}
