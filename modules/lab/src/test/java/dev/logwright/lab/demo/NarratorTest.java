package dev.logwright.lab.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NarratorTest {
    @Test
    void blocksAreSetApartAndNumbersAlignRight() {
        assertThat(lines(narrator -> {
                    narrator.heading("Shares");
                    narrator.say("%,d in all", 1_007);
                    narrator.table(List.of("who", "n"), List.of(List.of("first", 1_000), List.of("x", 7)));
                }))
                .containsExactly(
                        "Shares",
                        "------",
                        "",
                        "1,007 in all",
                        "",
                        "  who        n",
                        "  first   1000",
                        "  x          7");
    }

    @Test
    void aWordLongerThanALineIsNotBroken() {
        String path = "x".repeat(120);

        assertThat(lines(narrator -> narrator.say("see %s now", path))).containsExactly("see", path, "now");
    }

    @Property(tries = 100)
    void wrappingKeepsEveryWordWithinTheWidth(
            @ForAll @Size(min = 1, max = 60) List<@AlphaChars @StringLength(min = 1, max = 30) String> words) {
        List<String> lines = lines(narrator -> narrator.say("%s", String.join(" ", words)));

        assertThat(lines).allMatch(line -> line.length() <= 100);
        assertThat(String.join(" ", lines)).isEqualTo(String.join(" ", words));
    }

    static List<String> lines(Consumer<Narrator> story) {
        var text = new StringWriter();
        story.accept(new Narrator(new PrintWriter(text)));
        return text.toString().lines().toList();
    }
}
