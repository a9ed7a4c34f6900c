package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrokerDemoTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern QUOTED = Pattern.compile("<!-- demo -->\\s*```text\\R(.*?)```", Pattern.DOTALL);

    private static String story;

    @BeforeAll
    static void runTheDemo(@TempDir Path scratch) throws Exception {
        var text = new StringWriter();
        var narrator = new Narrator(new PrintWriter(text));
        Demos.all().get(5).run(new DemoContext(narrator, scratch, ROOT, ROOT.resolve("README.md")));
        story = text.toString();
    }

    @Test
    void theBrokerAnswersRefusesAndWaitsButNeedsItsDisk() {
        assertThat(story.lines()).allMatch(line -> line.length() <= 100);
        assertThat(steady(story))
                .contains(
                        "orders NONE 0 on broker 1, 1 on broker 1",
                        "4 orders 1 offset 2",
                        "in the order [1, 2, 4]",
                        "73 CORRUPT_MESSAGE",
                        "sound 1070 offset 0",
                        "1 0 and 0 1070 0 2 1 and 0 0 400",
                        "nothing N ms 0",
                        "a write after N ms N ms 1",
                        "has stopped a broken connection",
                        "with its disk 3 records",
                        "with a new disk UNKNOWN_TOPIC_OR_PARTITION");
    }

    @Test
    void theBookQuotesWhatTheDemoPrints() throws IOException {
        String page = Files.readString(ROOT.resolve("docs/book/05-broker.md"));
        List<String> quotes = QUOTED.matcher(page)
                .results()
                .map(quote -> steady(quote.group(1)))
                .toList();

        assertThat(quotes).isNotEmpty();
        assertThat(steady(story)).contains(quotes);
    }

    /** Leaves out the times, which differ from run to run. */
    private static String steady(String text) {
        return text.replaceAll("\\d+ ms", "N ms").replaceAll("\\s+", " ").strip();
    }
}
