package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.course.Shadowing;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The inside of a {@link DemoJvm}. The story goes to standard output and the reason for a failure to standard error.
 * When standard input ends, the parent has given up or died, and this JVM ends too.
 *
 * <p>Arguments: the chapter, the scratch directory, the root and the file.
 */
final class DemoMain {
    /** The exit status of a demo that ran to its end. It is not 0, which a stray {@code System.exit} would give. */
    static final int FINISHED = 77;

    private static final PrintWriter OUT = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private static final PrintWriter ERR = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);

    private DemoMain() {}

    public static void main(String[] args) {
        serve(Objects.requireNonNull(Demos.all().get(Integer.valueOf(args[0]))), args);
    }

    /** Runs the demo, and then ends this JVM and every process that it started. */
    static void serve(ChapterDemo demo, String[] args) {
        // Logs and leftover println calls would break up the story, and would make an endless loop look like progress.
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(nowhere);
        System.setErr(nowhere);
        endWithParent(Thread.currentThread());
        List<Path> paths = Stream.of(args).skip(1).map(Path::of).toList();
        try {
            Shadowing.verify();
            demo.run(new DemoContext(new Narrator(OUT), paths.get(0), paths.get(1), paths.get(2)));
            end(FINISHED);
        } catch (Throwable failure) {
            // An IOException is written for the user. Anything else is a bug, and its place matters.
            boolean explained = failure instanceof IOException && failure.getMessage() != null;
            ERR.println(explained ? failure.getMessage() : failure + place(failure.getStackTrace()));
            end(1);
        }
    }

    private static void endWithParent(Thread demo) {
        var watcher = new Thread(
                () -> {
                    try {
                        System.in.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException parentIsGone) {
                        // The same as the end of the input.
                    }
                    ERR.println("it was stuck" + place(demo.getStackTrace()));
                    end(1);
                },
                "parent-watcher");
        watcher.setDaemon(true);
        watcher.start();
    }

    private static String place(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> frame.getClassName().startsWith("dev.logwright."))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
    }

    private static void end(int status) {
        DemoJvm.kill(ProcessHandle.current().descendants().toList());
        Runtime.getRuntime().halt(status);
    }
}
