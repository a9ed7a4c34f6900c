package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the program that the manual shows, and expects the output that it shows. */
class ClientsManualTest {
    private static final Path MANUAL = Path.of("../../docs/manual");

    @ParameterizedTest
    @ValueSource(strings = {"clients.md", "admin.md", "avro.md"})
    void theExampleDoesWhatTheManualSays(String page, @TempDir Path directory) throws Exception {
        Path source = Files.write(directory.resolve("Example.java"), block(page, "java"));
        Path output = directory.resolve("output");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        try (var broker = new LocalBroker(directory.resolve("data"))) {
            var command = new ProcessBuilder(
                            java, source.toString(), broker.address().toString())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
            Process process = command.start();
            try {
                assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
            } finally {
                process.destroyForcibly();
            }

            assertThat(Files.readAllLines(output)).containsSubsequence(block(page, "text"));
            assertThat(process.exitValue()).isZero();
        }
    }

    private static List<String> block(String page, String language) throws IOException {
        return Files.readAllLines(MANUAL.resolve(page)).stream()
                .dropWhile(line -> !line.equals("```" + language))
                .skip(1)
                .takeWhile(line -> !line.equals("```"))
                .toList();
    }
}
