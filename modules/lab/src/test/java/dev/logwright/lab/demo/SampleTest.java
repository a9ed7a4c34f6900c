package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleTest {
    @TempDir
    Path dir;

    @Test
    void linesKeepTheirEndingsAndTheirBytes() throws IOException {
        List<String> lines =
                List.of("unix\n", "windows\r\n", "\n", "caf\u00e9 \0\n", "x".repeat(200_000) + "\n", "last");

        Sample sample = sampleOf(String.join("", lines));

        List<String> read = new ArrayList<>();
        try (Lines reader = sample.lines()) {
            for (byte[] line = reader.next(); line.length > 0; line = reader.next()) {
                read.add(new String(line, ISO_8859_1));
            }
        }
        assertThat(read).isEqualTo(lines);
        assertThat(sample.lineCount()).isEqualTo(6);
        assertThat(sample.byteCount()).isEqualTo(Files.size(dir.resolve("input")));
    }

    @Test
    void aFileThatCannotBeUsedIsExplained() {
        Path copy = dir.resolve("copy");
        assertThatThrownBy(() -> sampleOf("")).hasMessageContaining("is empty");
        assertThatThrownBy(() -> sampleOf("short\n" + "x".repeat(Lines.MAX_LINE_BYTES + 1)))
                .hasMessageContaining("line 2 is over 1 MB");
        assertThatThrownBy(() -> sampleOf("\n".repeat(5_000_001))).hasMessageContaining("too large for a demo");
        assertThatThrownBy(() -> Sample.of(dir, copy)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> Sample.of(dir.resolve("gone"), copy)).hasMessageContaining("gone does not exist");
    }

    @Test
    void anExcerptIsShortAndCannotDriveTheTerminal() {
        assertThat(Printable.excerpt("\033[2J\u009b\u202e é\t\r\n".getBytes(UTF_8)))
                .isEqualTo("\\u001b[2J\\u009b\\u202e é\\t\\r\\n");
        assertThat(Printable.excerpt("😀".repeat(71).getBytes(UTF_8))).isEqualTo("😀".repeat(70) + "...");
    }

    private Sample sampleOf(String bytes) throws IOException {
        return Sample.of(Files.writeString(dir.resolve("input"), bytes, ISO_8859_1), dir.resolve("copy"));
    }
}
