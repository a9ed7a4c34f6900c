package dev.logwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.lab.LabCommand;
import org.junit.jupiter.api.Test;

class LogwrightTest {
    @Test
    void aCommandThatIsNamedIsTheOnlyOneToBeRead() {
        assertThat(Logwright.neededFor("lab", "list")).containsExactly(LabCommand.class);
    }

    @Test
    void helpAndMistakesHaveEveryCommandToDrawOn() {
        int all = Logwright.commandLine().getSubcommands().size();

        assertThat(Logwright.neededFor()).hasSize(all);
        assertThat(Logwright.neededFor("--help", "lab")).hasSize(all);
        assertThat(Logwright.neededFor("help", "lab")).hasSize(all);
        assertThat(Logwright.neededFor("lba")).hasSize(all);
    }
}
