package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashDemoTest {
    @TempDir
    Path dir;

    private final StringWriter story = new StringWriter();

    @Test
    void anAwkwardFileComesBackWhole() throws Exception {
        String text = "\033[31mred\r\n\ncaf\u00e9\n" + "x".repeat(Lines.MAX_LINE_BYTES - 1) + "\n100% and no newline";

        run(text, new PrintWriter(story));

        assertThat(story.toString())
                .contains("00000000000000000000.log", "\\u001b[31mred\\r\\n", "100% and no newline", "5 of 5")
                .doesNotContain("\033");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void theDemoFailsIfTheLogIsLostWhileTheBrokerIsDown() {
        var vandal = new PrintWriter(story) {
            @Override
            public void println(String line) {
                if (line.equals("Kill it")) {
                    empty(dir.resolve("broker/data/lines-0/00000000000000000000.log"));
                }
                super.println(line);
            }
        };

        assertThatThrownBy(() -> run("one\ntwo\n", vandal)).hasMessageContaining("Lines sent: 2. Records read: 0.");
        assertThat(story.toString()).doesNotContain("Every line came back");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    private void run(String bytes, PrintWriter out) throws Exception {
        Path file = Files.writeString(dir.resolve("input.txt"), bytes, ISO_8859_1);
        new CrashDemo().run(new DemoContext(new Narrator(out), dir, dir, file));
    }

    private static void empty(Path file) {
        try {
            Files.write(file, new byte[0]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
