package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplicationDemoTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern QUOTED = Pattern.compile("<!-- demo -->\\s*```text\\R(.*?)```", Pattern.DOTALL);

    @Test
    void theBookQuotesWhatTheDemoPrints(@TempDir Path scratch) throws Exception {
        var story = new StringWriter();
        Demos.all()
                .get(7)
                .run(new DemoContext(new Narrator(new PrintWriter(story)), scratch, ROOT, ROOT.resolve("README.md")));
        List<String> quotes = QUOTED.matcher(Files.readString(ROOT.resolve("docs/book/07-replication.md")))
                .results()
                .map(quote -> steady(quote.group(1)))
                .toList();

        assertThat(quotes).hasSize(5);
        assertThat(steady(story.toString())).contains(quotes);
    }

    /** Leaves out the times, which any change to the brokers can shift. */
    private static String steady(String text) {
        return text.replaceAll("\\d+ ms", "N ms").replaceAll("\\s+", " ").strip();
    }
}
