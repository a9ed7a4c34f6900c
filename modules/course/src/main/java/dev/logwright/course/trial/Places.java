package dev.logwright.course.trial;

import dev.logwright.course.catalog.Source;
import dev.logwright.course.catalog.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds, in a stack trace, the lines that a student can do something about: their own, and the test's. */
final class Places {
    private static final int MAX_THREADS = 4;
    private static final int LEAD_IN_LINES = 12;
    private static final Pattern PRINTED_FRAME =
            Pattern.compile("at (?:\\S*/)?([\\w.$]+)\\.([\\w$<>]+)\\(([\\w.]+):(\\d+)\\)");

    private final Trial trial;

    Places(Trial trial) {
        this.trial = trial;
    }

    /** Returns the frames of a failure, starting where the trouble did. */
    static List<StackTraceElement> framesOf(Throwable failure) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (Throwable cause : Lesson.causes(failure)) {
            frames.addAll(0, List.of(cause.getStackTrace()));
            // When AssertJ meets an exception that it did not expect, it keeps it only as text.
            frames.addAll(
                    0,
                    PRINTED_FRAME
                            .matcher(String.valueOf(cause.getMessage()))
                            .results()
                            .map(at -> new StackTraceElement(
                                    at.group(1), at.group(2), at.group(3), Integer.parseInt(at.group(4))))
                            .toList());
        }
        return frames;
    }

    Optional<StackTraceElement> studentFrame(List<StackTraceElement> frames) {
        return frames.stream()
                .filter(frame -> trial.onTrial().containsKey(outerClass(frame)))
                .findFirst();
    }

    /** Returns the student's line and the test's, as far as the frames have them. */
    List<Detail> in(List<StackTraceElement> frames) {
        return Stream.concat(studentLine(frames).stream(), testLine(frames).stream())
                .toList();
    }

    Optional<Detail> studentLine(List<StackTraceElement> frames) {
        return studentFrame(frames).map(frame -> new Detail("Your code", studentExcerpt(frame)));
    }

    /** Returns the test up to the line that it had reached, since the lines before are what led there. */
    Optional<Detail> testLine(List<StackTraceElement> frames) {
        Path file = trial.testFolder().resolve(Source.fileName(trial.testClass()));
        return frames.stream()
                .filter(frame -> outerClass(frame).equals(trial.testClass()))
                .filter(frame -> !trial.onTrial().containsKey(trial.testClass()))
                .reduce((helper, caller) -> caller)
                .map(frame -> new Detail("The test", excerpt(file, frame.getLineNumber(), LEAD_IN_LINES)));
    }

    /** Returns each place where a thread is in the student's code right now. */
    List<Detail> ofThreads() {
        Map<String, List<String>> threadsAt = new TreeMap<>();
        Thread.getAllStackTraces()
                .forEach((thread, frames) -> studentFrame(List.of(frames))
                        .map(frame -> activity(thread.getState()) + " at\n" + studentExcerpt(frame))
                        .ifPresent(place -> threadsAt
                                .computeIfAbsent(place, key -> new ArrayList<>())
                                .add(thread.getName())));
        return threadsAt.entrySet().stream()
                .limit(MAX_THREADS)
                .map(entry -> new Detail("Your code", who(entry.getValue()) + entry.getKey()))
                .toList();
    }

    private static String who(List<String> threads) {
        return threads.size() == 1 ? "Thread " + threads.get(0) + " is " : threads.size() + " threads are ";
    }

    private static String activity(Thread.State state) {
        return switch (state) {
            case BLOCKED -> "waiting for a lock";
            case WAITING, TIMED_WAITING -> "waiting";
            default -> "running";
        };
    }

    private String studentExcerpt(StackTraceElement frame) {
        return excerpt(Objects.requireNonNull(trial.onTrial().get(outerClass(frame))), frame.getLineNumber(), 0);
    }

    private String excerpt(Path file, int line, int leadIn) {
        return Excerpt.of(TextFiles.relative(trial.root(), file), TextFiles.readOrEmpty(file), line, leadIn);
    }

    private static String outerClass(StackTraceElement frame) {
        return frame.getClassName().replaceFirst("\\$.*", "");
    }
}
