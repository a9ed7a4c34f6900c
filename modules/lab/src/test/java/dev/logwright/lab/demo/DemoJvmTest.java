package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.logwright.lab.process.Classes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class DemoJvmTest {
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private final StringWriter story = new StringWriter();

    @Test
    void whatADemoLeavesBehindIsClearedAway() throws Exception {
        run("untidy", List.of(), AMPLE);

        List<String> said = story.toString().lines().map(String::strip).toList();
        assertThat(said).as("only the narrator is heard").hasSize(2);
        assertThat(Path.of(said.get(0)).getParent()).doesNotExist();
        assertThat(ProcessHandle.of(Long.parseLong(said.get(1)))).isEmpty();
    }

    @Test
    void aStuckDemoIsStoppedAndSaysWhere() {
        assertThatIOException()
                .isThrownBy(() -> run("stuck", List.of(), Duration.ofSeconds(1)))
                .withMessageContaining("said nothing for 1 s")
                .withMessageContaining("it was stuck at Demo");
    }

    @Test
    void aCrashNamesItsCauseAndPlace() {
        assertThatIOException()
                .isThrownBy(() -> run("crash", List.of(), AMPLE))
                .withMessageContaining("IllegalStateException: no orders in pom.xml at DemoJvmTest.java:");
    }

    @Test
    void exitingHalfWayIsNotSuccess() {
        assertThatIOException().isThrownBy(() -> run("exit", List.of(), AMPLE)).withMessageContaining("ended early");
    }

    @Test
    void theReferenceCannotPassForTheStudent() {
        var promise = List.of(
                "-Dlogwright.mine.folder=elsewhere", "-Dlogwright.mine.classes=dev.logwright.queue.BoundedQueue");

        assertThatIOException().isThrownBy(() -> run("untidy", promise, AMPLE)).withMessageContaining("BoundedQueue");
        assertThat(story.toString()).isEmpty();
    }

    private void run(String demo, List<String> jvmOptions, Duration patience) throws IOException, InterruptedException {
        new DemoJvm(Path.of("."), Path.of("pom.xml"), new Classes(List.of(), jvmOptions), patience)
                .run(Misbehaving.class, demo, new PrintWriter(story));
    }

    static final class Misbehaving {
        public static void main(String[] args) {
            switch (args[0]) {
                case "untidy" -> DemoMain.serve(Misbehaving::untidy, args);
                case "stuck" -> DemoMain.serve(context -> waitForEver(), args);
                case "exit" -> DemoMain.serve(context -> System.exit(0), args);
                case "crash" -> DemoMain.serve(Misbehaving::crash, args);
                default -> waitForEver();
            }
        }

        private static void untidy(DemoContext context) throws IOException {
            System.out.println("noise");
            Files.writeString(context.scratch().resolve("litter"), "litter");
            new Thread(Misbehaving::waitForEver).start();
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Process child = new ProcessBuilder(
                            java, "-cp", System.getProperty("java.class.path"), Misbehaving.class.getName(), "idle")
                    .start();
            context.narrator().show(List.of(context.scratch().toString(), String.valueOf(child.pid())));
        }

        private static void crash(DemoContext context) {
            throw new IllegalStateException("no orders in " + context.file());
        }

        private static void waitForEver() {
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
