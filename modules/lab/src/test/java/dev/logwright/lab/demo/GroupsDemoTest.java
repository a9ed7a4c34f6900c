package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupsDemoTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern QUOTED = Pattern.compile("<!-- demo -->\\s*```text\\R(.*?)```", Pattern.DOTALL);

    @Test
    void theBookQuotesWhatTheDemoPrints(@TempDir Path scratch) throws Exception {
        var story = new StringWriter();
        new GroupsDemo().run(new DemoContext(new Narrator(new PrintWriter(story)), scratch, ROOT, ROOT));
        String page = Files.readString(ROOT.resolve("docs/book/08-groups.md"));

        assertThat(story.toString().lines()).allMatch(line -> line.length() <= 100);
        assertThat(QUOTED.matcher(page).results())
                .hasSize(5)
                .allSatisfy(quote -> assertThat(steady(story.toString())).contains(steady(quote.group(1))));
    }

    /** Leaves out the times and the brokers' numbers, which any change to the brokers can shift. */
    private static String steady(String text) {
        return text.replaceAll("[\\d.]+ s\\b|broker\\d", "_")
                .replaceAll("\\s+", " ")
                .strip();
    }
}
