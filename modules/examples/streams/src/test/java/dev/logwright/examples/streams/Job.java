package dev.logwright.examples.streams;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The word count, in a process of its own. */
final class Job implements AutoCloseable {
    private final Path log;
    private final ProcessBuilder command;
    private Process process;

    Job(String bootstrap, Path folder) throws IOException {
        log = folder.resolve("job.log");
        command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WordCount.class.getName(),
                        bootstrap)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        process = command.start();
    }

    void killAndRestart() throws IOException {
        close();
        process = command.start();
    }

    void requireRunning() throws IOException {
        if (!process.isAlive()) {
            throw new AssertionError("the job ended, saying:\n" + Files.readString(log));
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
