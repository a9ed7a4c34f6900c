package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageDemoTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern QUOTED = Pattern.compile("<!-- demo -->\\s*```text\\R(.*?)```", Pattern.DOTALL);

    @Test
    void theBookQuotesWhatTheDemoPrints(@TempDir Path scratch) throws IOException {
        var text = new StringWriter();
        new StorageDemo()
                .run(new DemoContext(new Narrator(new PrintWriter(text)), scratch, ROOT, ROOT.resolve("README.md")));
        List<String> quotes = QUOTED.matcher(Files.readString(ROOT.resolve("docs/book/03-storage.md")))
                .results()
                .map(quote -> quote.group(1))
                .toList();

        assertThat(quotes).hasSize(5);
        assertThat(text.toString().replace(System.lineSeparator(), "\n")).contains(quotes);
    }
}
