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

class ClientsDemoTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern QUOTED = Pattern.compile("<!-- demo -->\\s*```text\\R(.*?)```", Pattern.DOTALL);

    @Test
    void theBookQuotesWhatTheDemoPrints(@TempDir Path scratch) throws Exception {
        var story = new StringWriter();
        new ClientsDemo()
                .run(new DemoContext(new Narrator(new PrintWriter(story)), scratch, ROOT, ROOT.resolve("README.md")));

        List<String> quotes = QUOTED.matcher(Files.readString(ROOT.resolve("docs/book/09-clients.md")))
                .results()
                .map(quote -> steady(quote.group(1)))
                .toList();

        assertThat(quotes).hasSize(10);
        assertThat(steady(story.toString())).contains(quotes).contains("accepts 38 records", "starts at offset 6");
    }

    /** Leaves out the batch counts, sizes and times, which any change to the brokers' timing can shift. */
    private static String steady(String text) {
        return text.replaceAll("\\s+", " ")
                .replaceAll("\\d+ \\d+ \\d+ ms", "N N N ms")
                .strip();
    }
}
