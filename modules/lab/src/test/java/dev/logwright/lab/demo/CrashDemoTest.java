package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashDemoTest {
    @TempDir
    Path dir;

    @Test
    void anAwkwardFileComesBackWholeFromAnotherLeader() throws Exception {
        String text = "\033[31mred\r\n\ncaf\u00e9\n" + "x".repeat(Lines.MAX_LINE_BYTES - 1) + "\n100% and no newline";
        Path file = Files.writeString(dir.resolve("input.txt"), text, ISO_8859_1);
        var story = new StringWriter();

        new CrashDemo().run(new DemoContext(new Narrator(new PrintWriter(story)), dir, dir, file));

        assertThat(story.toString().replaceAll("\\s+", " "))
                .contains("\\u001b[31mred\\r\\n", "100% and no newline", "5 of 5")
                .containsPattern("Broker ([123]) is ended with kill -9.* makes broker (?!\\1)[123] the leader")
                .doesNotContain("\033");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void theProofPassesOverARepeatAndFailsOnALineThatIsMissingOrChanged() throws Exception {
        var settings = Map.of(
                "listeners",
                "PLAINTEXT://127.0.0.1:0",
                "log.dirs",
                dir.resolve("data").toString());
        try (var broker = RunningServer.start(new ServerSettings(settings))) {
            String bootstrap = broker.address().toString();
            try (var stream = new LineStream(bootstrap, sample("one\ntwo\ntwo\n"))) {
                stream.finish();
                assertThat(stream.offsets()).containsExactly(0, 1, 2);
            }

            assertThat(ReadBack.of(bootstrap, sample("one\ntwo\n"), new long[] {0, 2}))
                    .extracting(ReadBack::records, ReadBack::inPlace)
                    .containsExactly(3L, 2L);
            assertThatThrownBy(() -> ReadBack.of(bootstrap, sample("one\ntwo\n"), new long[] {0, 3}))
                    .hasMessageContaining("Lines acknowledged: 2. Records read: 3. Identical and in place: 1.");
            assertThatThrownBy(() -> ReadBack.of(bootstrap, sample("one\ntoo\n"), new long[] {0, 1}))
                    .hasMessageContaining("Identical and in place: 1.");
        }
    }

    private Sample sample(String text) throws Exception {
        return Sample.of(Files.writeString(dir.resolve("input.txt"), text), dir.resolve("sample"));
    }
}
