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

class OpeningDemosTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern QUOTED = Pattern.compile("<!-- demo -->\\s*```text\\R(.*?)```", Pattern.DOTALL);

    @TempDir
    Path scratch;

    @Test
    void theQueueLosesAndRepeatsNothingButCannotServeTwoApplications() throws Exception {
        assertThat(story(1).replaceAll("\\s+", " "))
                .contains(
                        "#7 accepted, #8 REFUSED",
                        "Packed twice: 0. Never packed: 0.",
                        "31 packer 1 acknowledges refused",
                        "the dead letters are [order-??], and 0 orders are in flight",
                        "billing got [order-1, order-3] and shipping got [order-2, order-4]",
                        "done as [cancel, create]");
    }

    @Test
    void theLogReplaysAndOrdersOnlyWithinAPartition() throws Exception {
        assertThat(story(2).replaceAll("\\s+", " "))
                .contains(
                        "billing seeks to 3 and polls 3:d 4:e 5 0",
                        "offset 2 is out of range",
                        "0 alice#1 alice#5 alice#9",
                        "1000 bytes 600",
                        "shipping-4 [] none",
                        "3 the customer 1 5 9 3 7 11 2 4 6 8 10 12",
                        "1 the customer 1 2 3 4 5 6 7 8 9 10 11 12");
    }

    @Test
    void theBookQuotesWhatTheDemosPrint() throws Exception {
        List<String> pages = List.of("01-queue.md", "02-pubsub.md");
        for (int chapter = 1; chapter <= pages.size(); chapter++) {
            String page = Files.readString(ROOT.resolve("docs/book").resolve(pages.get(chapter - 1)));
            List<String> quotes =
                    QUOTED.matcher(page).results().map(quote -> quote.group(1)).toList();

            assertThat(quotes).isNotEmpty();
            assertThat(story(chapter)).contains(quotes);
        }
    }

    private String story(int chapter) throws Exception {
        var text = new StringWriter();
        var narrator = new Narrator(new PrintWriter(text));
        Demos.all().get(chapter).run(new DemoContext(narrator, scratch, ROOT, ROOT.resolve("README.md")));
        assertThat(text.toString().lines()).allMatch(line -> line.length() <= 100);
        return text.toString().replace(System.lineSeparator(), "\n");
    }
}
