package dev.logwright.course.trial;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Puts a failure into words that are about the student's code, and not about the test libraries. */
final class Lesson {
    private static final int MAX_CAUSES = 10;
    private static final Pattern UNWRITTEN = Pattern.compile("not written yet: ([\\w.]*\\w)");

    private final Places places;
    private final Thread testThread = Thread.currentThread();

    Lesson(Trial trial) {
        this.places = new Places(trial);
    }

    Finding from(Throwable failure) {
        List<Throwable> causes = causes(failure);
        Throwable origin = causes.get(causes.size() - 1);
        List<StackTraceElement> frames = Places.framesOf(failure);
        List<Detail> where = places.in(frames);
        Optional<String> unwritten = unwrittenMethod(failure);
        if (unwritten.isPresent()) {
            String problem = unwritten.get() + " is not written yet.";
            return Finding.of(
                    Outcome.NOT_WRITTEN,
                    problem,
                    places.studentLine(frames).stream().toList());
        }
        if (origin instanceof OutOfMemoryError) {
            String problem = "It ran out of memory. Does something grow without end, or is a size far too large?";
            return Finding.of(Outcome.EXHAUSTED, problem, where);
        }
        if (origin instanceof StackOverflowError) {
            return Finding.of(Outcome.FAILED, "The stack overflowed. Does a method call itself without end?", where);
        }
        List<Detail> what = new ArrayList<>();
        causes.stream()
                .filter(AssertionError.class::isInstance)
                .reduce((outer, inner) -> inner)
                .ifPresent(assertion -> what.addAll(AssertionMessage.parse(String.valueOf(assertion.getMessage()))));
        if (causes.stream().anyMatch(Lesson::isTimeout)) {
            what.add(new Detail("Problem", "The test gave up waiting. " + (what.isEmpty() ? awaited(failure) : "")));
        } else if (!(origin instanceof AssertionError)) {
            what.add(new Detail("Thrown", describe(origin)));
        }
        // An assertion about other threads fails on the test's own, so its frames say nothing about theirs.
        List<Detail> threads = places.studentFrame(frames).isEmpty() ? places.ofThreads() : List.of();
        return new Finding(
                Outcome.FAILED,
                what,
                Stream.concat(threads.stream(), where.stream()).toList());
    }

    Finding deadlock() {
        return stuck("Deadlock: each of these threads holds a lock that another is waiting for.");
    }

    Finding overdue(Duration limit) {
        return stuck("Stuck: no result after " + limit.toSeconds()
                + " s. Is it an endless loop, or a wait that nothing ends?"
                + "\nIf this machine is only slow, set LOGWRIGHT_TIMEOUT to more seconds.");
    }

    Finding flood(StackTraceElement[] printer) {
        String problem =
                "It printed over " + Output.FLOOD_MEGABYTES + " MB in one test. Is it printing in an endless loop?";
        return Finding.of(Outcome.EXHAUSTED, problem, places.in(List.of(printer)));
    }

    Finding exit() {
        return Thread.getAllStackTraces().values().stream()
                .map(List::of)
                .filter(frames -> frames.stream().anyMatch(Lesson::isExit))
                .findFirst()
                .map(frames -> Finding.of(
                        Outcome.EXITED,
                        "It called System.exit, which would stop the whole broker. Return, or throw an exception.",
                        places.in(frames)))
                .orElseGet(() -> Finding.of(Outcome.BROKEN, "The tests were stopped from outside.", List.of()));
    }

    boolean blamesStudent(Throwable failure) {
        return places.studentFrame(Places.framesOf(failure)).isPresent();
    }

    /** Returns the failure in one line, with the student's part in it. */
    String summary(Throwable failure) {
        return describe(failure)
                + places.studentFrame(Places.framesOf(failure))
                        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                        .orElse("");
    }

    static Optional<String> unwrittenMethod(Throwable failure) {
        return causes(failure).stream()
                .flatMap(cause ->
                        UNWRITTEN.matcher(String.valueOf(cause.getMessage())).results())
                .map(match -> match.group(1))
                .findFirst();
    }

    /** Returns the failure and then its causes. */
    static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
    }

    static String withoutFrames(String text) {
        return text.replaceAll("(?m)^\\h*(at \\S+\\(.*\\)|\\.\\.\\. ?\\(?\\d+ (more|remaining).*)(\\R|\\z)", "");
    }

    private Finding stuck(String problem) {
        List<Detail> where = new ArrayList<>(places.ofThreads());
        places.testLine(List.of(testThread.getStackTrace())).ifPresent(where::add);
        return Finding.of(Outcome.STUCK, problem, where);
    }

    private static String describe(Throwable thrown) {
        return thrown.getClass().getSimpleName() + (thrown.getMessage() == null ? "" : ": " + thrown.getMessage());
    }

    /** Returns the name that the test gave to what it waited for, if it gave one. */
    private static String awaited(Throwable timeout) {
        Matcher alias =
                Pattern.compile("with alias '(.*?)' didn't complete").matcher(String.valueOf(timeout.getMessage()));
        return alias.find() ? "It waited for: " + alias.group(1) : "";
    }

    private static boolean isTimeout(Throwable cause) {
        return cause instanceof TimeoutException || cause instanceof ConditionTimeoutException;
    }

    private static boolean isExit(StackTraceElement frame) {
        return frame.getClassName().equals("java.lang.Runtime")
                && frame.getMethodName().equals("exit");
    }
}
