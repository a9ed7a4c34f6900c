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

class CoordinationDemoTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern QUOTED = Pattern.compile("<!-- demo -->\\s*```text\\R(.*?)```", Pattern.DOTALL);

    private static String story;

    @BeforeAll
    static void runTheDemo(@TempDir Path scratch) throws Exception {
        var text = new StringWriter();
        new CoordinationDemo()
                .run(new DemoContext(new Narrator(new PrintWriter(text)), scratch, ROOT, ROOT.resolve("README.md")));
        story = text.toString();
    }

    @Test
    void eachSceneShowsWhatItClaims() {
        assertThat(story.lines()).allMatch(line -> line.length() <= 100);
        assertThat(story.replaceAll("\\s+", " "))
                .contains("second fails with BAD_VERSION at step 1 no", "the session of b expires []")
                .doesNotContain("[east, east]", "[west, west]")
                .containsPattern("3 is killed, and \\d{4} ms pass [12] 1 ")
                .containsPattern("a preferred election 3 2 ")
                .containsPattern("3 is shut down, and \\d{1,2} ms pass [12] 3 ")
                .contains("broker1 a write that checks the epoch BAD_VERSION: /controller_epoch")
                .containsPattern("broker[2-4] Create /brokers/topics/late")
                .containsPattern("the move begins 3 4 .* 5 has caught up 5 5 ")
                .contains("with acks=1 NONE, offset 1 reads that offset from the next leader 'after'");
    }

    @Test
    void theBookQuotesWhatTheDemoPrints() throws IOException {
        List<String> quotes = QUOTED.matcher(Files.readString(ROOT.resolve("docs/book/06-coordination.md")))
                .results()
                .map(quote -> steady(quote.group(1)))
                .toList();

        assertThat(quotes).isNotEmpty();
        assertThat(steady(story)).contains(quotes);
    }

    /** Leaves out who wins each race and when, which any change to the broker's use of random numbers can alter. */
    private static String steady(String text) {
        return text.replaceAll("\\d+|east|west", "N").replaceAll("\\s+", " ").strip();
    }
}
