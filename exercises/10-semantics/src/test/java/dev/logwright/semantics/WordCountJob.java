package dev.logwright.semantics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.testkit.ClassOrigin;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The Kafka Streams application of {@code modules/examples/streams}, in a process of its own. */
final class WordCountJob implements AutoCloseable {
    private final Path output;
    private final Path log;
    private final Process process;

    WordCountJob(String bootstrap, Path folder) throws IOException {
        output = folder.resolve("counts");
        log = folder.resolve("log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Djava.io.tmpdir=" + folder,
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-cp",
                        classPath(),
                        "dev.logwright.examples.streams.WordCount",
                        bootstrap)
                .redirectOutput(output.toFile())
                .redirectError(log.toFile())
                .start();
    }

    /** Returns each word's counts so far, in the order in which a {@code read_committed} consumer saw them. */
    Map<String, List<Integer>> counts() throws IOException {
        if (!process.isAlive()) {
            throw new AssertionError("Kafka Streams gave up:\n" + new String(Files.readAllBytes(log), UTF_8));
        }
        String printed = Files.readString(output);
        Map<String, List<Integer>> counts = new TreeMap<>();
        printed.substring(0, printed.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> line.split(" = ", 2))
                .filter(parts -> parts.length == 2)
                .forEach(parts -> counts.computeIfAbsent(parts[0], word -> new ArrayList<>())
                        .add(Integer.valueOf(parts[1])));
        return counts;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** Maven and IDEs put the job on this test's class path. The logwright command keeps it in a folder beside its jars. */
    private static String classPath() {
        Path folder = ClassOrigin.of(ClassOrigin.class.getName()).resolveSibling("word-count");
        return System.getProperty("java.class.path") + File.pathSeparator + folder + File.separator + "*";
    }
}
