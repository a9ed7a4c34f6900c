package dev.logwright.cli.course;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.course.catalog.Capstone;
import dev.logwright.course.catalog.CourseException;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.check.Checker;
import dev.logwright.course.check.Progress;
import dev.logwright.course.check.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session of {@code logwright watch}. It follows the student to whichever exercise they save. */
final class Watch {
    private static final Duration POLL = Duration.ofMillis(150);

    private final Desk desk;
    private final Screen screen;
    private final Checker checker;
    private final Saves saves;
    private final BufferedReader keys = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private Step step;
    private @Nullable Step justPassed;
    private boolean over;

    Watch(Desk desk, Step first) {
        this.desk = desk;
        this.screen = desk.screen();
        this.checker = new Checker(desk.workspace());
        this.saves = new Saves(desk.course().exercises());
        this.step = first;
    }

    void run() throws IOException, InterruptedException {
        act(this::begin);
        while (!over) {
            Thread.sleep(POLL.toMillis());
            saves.poll().ifPresent(saved -> act(() -> check(saved)));
            String key = keys.ready() ? keys.readLine() : null;
            if (key != null) {
                obey(key.strip().toLowerCase(Locale.ROOT));
            }
        }
    }

    private void obey(String key) {
        switch (key) {
            case "q" -> over = true;
            case "t" -> act(this::showTask);
            case "h" -> act(this::showHint);
            case "n" -> act(this::moveOn);
            default -> act(() -> check(step));
        }
    }

    private void act(Runnable action) {
        screen.newPage();
        justPassed = null;
        try {
            action.run();
        } catch (CourseException e) {
            desk.workspace().warnings().accept(desk.workspace().shorten(e.getMessage()));
        }
        if (!over) {
            screen.blank();
            if (justPassed != null) {
                // Said again, because the next task has pushed the verdict off the screen.
                screen.line(screen.green(justPassed.id() + " passed.") + " The next task is above.");
            }
            screen.line("Watching " + screen.bold(step.id()) + ". Save to check it, or type a letter and Enter:");
            screen.line(screen.dim("t task   h hint   c check again   n next exercise   q quit"));
        }
    }

    private void begin() {
        showTask();
        if (step instanceof Capstone || desk.progress().status(step) == Status.STARTED) {
            screen.blank();
            check(step);
        }
    }

    private void check(Step saved) {
        step = saved;
        if (CheckCommand.report(desk, checker, step).passed()) {
            justPassed = step;
            screen.blank();
            moveOn();
        }
    }

    /** Goes to the next step that can be worked on, and round to the start if need be. */
    private void moveOn() {
        List<Step> steps = new ArrayList<>(desk.course().steps());
        Collections.rotate(steps, -(steps.indexOf(step) + 1));
        Progress progress = desk.progress();
        Optional<Step> next = steps.stream()
                .filter(each -> progress.status(each) == Status.STARTED
                        || (progress.status(each) == Status.TODO && each instanceof Exercise))
                .findFirst();
        if (next.isPresent()) {
            step = next.get();
            begin();
        } else {
            Overview.printNext(desk);
            over = true;
        }
    }

    private void showTask() {
        if (step instanceof Exercise exercise) {
            ShowCommand.printTask(desk, exercise);
        } else {
            screen.line(screen.bold(step.title()));
            screen.line("There is nothing new to write. Its test is "
                    + desk.workspace().relative(step.testFile()));
        }
    }

    private void showHint() {
        if (step instanceof Exercise exercise) {
            HintCommand.printNextHint(desk, exercise);
        } else {
            screen.line(
                    "A capstone has no hints. Each of your classes passes alone, so look at what they assume of each other.");
        }
    }
}
