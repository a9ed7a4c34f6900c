package dev.logwright.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a command ended. */
record Outcome(int status, String out, String err) {
    /** Returns the lines of a command that must have succeeded. */
    List<String> lines() {
        assertThat(status).as(err).isZero();
        return out.lines().toList();
    }

    /** As {@link #lines}, without blank ones and with one space between columns. */
    List<String> rows() {
        return lines().stream()
                .filter(line -> !line.isBlank())
                .map(line -> line.strip().replaceAll("\\s+", " "))
                .toList();
    }

    /** Returns the one line with which the command must have failed. */
    String failure() {
        assertThat(status).as(out + err).isEqualTo(1);
        assertThat(err).hasLineCount(1).startsWith("logwright: ").doesNotContain("internal error");
        return err.strip().substring("logwright: ".length());
    }

    /** Returns what the command must have said about wrong usage. */
    String mistake() {
        assertThat(status).as(out + err).isEqualTo(2);
        return err.lines().findFirst().orElseThrow().substring("logwright: ".length());
    }
}
