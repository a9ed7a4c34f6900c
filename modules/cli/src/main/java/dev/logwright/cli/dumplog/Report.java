package dev.logwright.cli.dumplog;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Escaping;
import java.io.PrintWriter;
import java.nio.file.Path;

/** Where a dump goes: its lines to standard output, and the damage that it finds to standard error. */
final class Report {
    private static final int PROBLEMS_SHOWN_PER_FILE = 20;

    /** Looking for a closed pipe flushes the output, which is too slow to do for each of millions of lines. */
    private static final int LINES_BETWEEN_CHECKS = 1024;

    private final PrintWriter out;
    private final PrintWriter err;
    private String file = "";
    private long lines;
    private long problems;
    private long problemsInFile;

    Report(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    void begin(Path path) {
        file = Escaping.of(path.toString());
        problemsInFile = 0;
        line("Dumping " + file);
    }

    void line(String text) {
        out.print(text);
        out.print(System.lineSeparator());
        if (++lines % LINES_BETWEEN_CHECKS == 0) {
            flush();
        }
    }

    void problem(long position, String cause) {
        problems++;
        problemsInFile++;
        if (problemsInFile <= PROBLEMS_SHOWN_PER_FILE) {
            error(file + ", position " + position + ": " + cause);
        } else if (problemsInFile == PROBLEMS_SHOWN_PER_FILE + 1) {
            error(file + " has more problems, which are only counted.");
        }
    }

    boolean fileIsSound() {
        return problemsInFile == 0;
    }

    /** Fails the command if anything was wrong. */
    void finish() {
        flush();
        if (problems > 0) {
            throw new CommandFailure("found " + problems + (problems == 1 ? " problem." : " problems."));
        }
    }

    private void error(String text) {
        flush();
        err.println(text);
        err.flush();
    }

    private void flush() {
        if (out.checkError()) {
            throw new CommandFailure("stopped, because the output is closed or full.");
        }
    }
}
