package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SemanticsDemoTest {
    private static final Path ROOT = Path.of("../..");

    @Test
    void theDemoAndTheBookCountTheSameLossesAndRepeats(@TempDir Path scratch) throws Exception {
        var story = new StringWriter();
        new SemanticsDemo()
                .run(new DemoContext(new Narrator(new PrintWriter(story)), scratch, ROOT, ROOT.resolve("README.md")));

        for (String text : List.of(story.toString(), Files.readString(ROOT.resolve("docs/book/10-semantics.md")))) {
            assertThat(text.replaceAll("\\s+", " "))
                    .contains(
                            "gives up 98 2 0 sends again 102 0 2 is idempotent 100 0 0",
                            "at most once 70 30 0 at least once 110 0 10 exactly once 100 0 0");
        }
    }
}
