package dev.logwright.cli.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Help;

class TerminalMarkdownTest {
    private final Screen screen =
            new Screen(Logwright.commandLine().setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF)));

    @Test
    void aNarrowTableIsLinedUpAndCodeIsLeftAlone() {
        assertThat(TerminalMarkdown.layOut(
                        "## Rules\n| In | Out |\n|---|---|\n| `a \\| b` | $1 |\n```\n| `x` |\n```", screen))
                .containsExactly("Rules", "  In     Out", "  a | b  $1", "    | `x` |");
    }

    @Test
    void aWideTableIsWrappedAndLosesNoWord() {
        String contract = "many words ".repeat(30);
        List<String> lines =
                TerminalMarkdown.layOut("| Method | Contract |\n|---|---|\n| `poll()` | " + contract + "|", screen);
        assertThat(lines).startsWith("  poll()").allMatch(line -> line.length() <= 100);
        assertThat(String.join(" ", lines)).isEqualToNormalizingWhitespace("poll() " + contract);
    }
}
