package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.logwright.lab.process.Classes;
import dev.logwright.lab.process.Folders;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Runs a demo in a JVM of its own. Only a new JVM can put a student's classes first, and it can be ended whatever they
 * do, together with any process that the demo started.
 *
 * @param root the checkout's top directory
 * @param file the text file that the demo may use as data
 * @param classes the reference's, or a student's in front of them
 * @param patience how long the demo may say nothing before it is stopped
 */
public record DemoJvm(Path root, Path file, Classes classes, Duration patience) {
    private static final long GRACE_MILLIS = 5_000;

    /**
     * Runs one of the {@link Demos} and copies its story to {@code out}.
     *
     * @throws IOException if the demo does not reach its end; the message says why
     */
    public void run(int chapter, PrintWriter out) throws IOException, InterruptedException {
        run(DemoMain.class, String.valueOf(chapter), out);
    }

    void run(Class<?> mainClass, String demo, PrintWriter out) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("logwright-demo-");
        try {
            Path errors = folder.resolve("errors.txt");
            Path scratch = Files.createDirectory(folder.resolve("scratch"));
            Process jvm = new ProcessBuilder(command(mainClass, demo, scratch))
                    .redirectError(errors.toFile())
                    .start();
            var onInterrupt = new Thread(() -> cleanUp(jvm, folder));
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            try {
                follow(jvm, errors, out);
            } finally {
                cleanUp(jvm, folder);
                remove(onInterrupt);
            }
        } finally {
            delete(folder);
        }
    }

    private List<String> command(Class<?> mainClass, String demo, Path scratch) {
        return classes.command(
                List.of("-Dlogwright.root=" + root),
                mainClass,
                List.of(demo, scratch.toString(), root.toString(), file.toString()));
    }

    private void follow(Process jvm, Path errors, PrintWriter out) throws IOException, InterruptedException {
        var spoke = new AtomicBoolean();
        var relay = new Thread(() -> relay(jvm, out, spoke), "demo-relay");
        relay.setDaemon(true);
        relay.start();
        while (!jvm.waitFor(patience.toMillis(), MILLISECONDS)) {
            if (!spoke.getAndSet(false)) {
                // Closing its input makes it say where it is.
                jvm.getOutputStream().close();
                jvm.waitFor(GRACE_MILLIS, MILLISECONDS);
                throw failure("The demo said nothing for " + patience.toSeconds() + " s, and was stopped", errors);
            }
        }
        relay.join(GRACE_MILLIS);
        if (jvm.exitValue() != DemoMain.FINISHED) {
            throw failure("The demo ended early, with exit status " + jvm.exitValue(), errors);
        }
    }

    private static void relay(Process jvm, PrintWriter out, AtomicBoolean spoke) {
        try (BufferedReader story = jvm.inputReader(UTF_8)) {
            for (String line = story.readLine(); line != null; line = story.readLine()) {
                out.println(line);
                out.flush();
                spoke.set(true);
            }
        } catch (IOException closedByKill) {
            // Whoever killed the JVM reports why.
        }
    }

    private static IOException failure(String what, Path errors) throws IOException {
        String reason = new String(Files.readAllBytes(errors), UTF_8).strip();
        return new IOException(reason.isEmpty() ? what + "." : what + ": " + reason);
    }

    private static void cleanUp(Process jvm, Path folder) {
        kill(Stream.concat(jvm.descendants(), Stream.of(jvm.toHandle())).toList());
        delete(folder);
    }

    /** Kills the processes and waits for them to go, since Windows cannot delete a file that one of them has open. */
    static void kill(List<ProcessHandle> processes) {
        processes.forEach(ProcessHandle::destroyForcibly);
        CompletableFuture.allOf(processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GRACE_MILLIS, MILLISECONDS)
                .join();
    }

    /** Synchronized because on Ctrl-C the shutdown hook and the main thread both come here. */
    private static synchronized void delete(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try {
            Folders.delete(folder);
        } catch (IOException e) {
            System.err.println("logwright: could not delete " + folder + ": " + e);
        }
    }

    private static void remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyShuttingDown) {
            // The hook is running, and finds nothing left to do.
        }
    }
}
