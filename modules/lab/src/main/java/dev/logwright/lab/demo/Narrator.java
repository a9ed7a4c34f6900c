package dev.logwright.lab.demo;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lays out a demo's story as plain text. Each call prints one block, at once, with a blank line between blocks. */
public final class Narrator {
    private static final int WIDTH = 100;
    private static final String INDENT = "  ";

    private final PrintWriter out;
    private boolean started;

    /** Creates a narrator that writes to {@code out}. */
    public Narrator(PrintWriter out) {
        this.out = out;
    }

    /** Prints the title of the whole demo. */
    public void title(String text) {
        block(List.of(text, "=".repeat(text.length())));
    }

    /** Starts a section. */
    public void heading(String text) {
        block(List.of(text, "-".repeat(text.length())));
    }

    /** Prints a paragraph, wrapped at 100 columns. The format is that of {@link String#format}, in the root locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this project's only use of its library.
    public void say(String format, @Nullable Object... arguments) {
        block(wrap(String.format(Locale.ROOT, format, arguments)));
    }

    /** Prints lines indented and otherwise as they are: a command, a hex dump, a user's text. */
    public void show(List<String> lines) {
        block(lines.stream().map(line -> (INDENT + line).stripTrailing()).toList());
    }

    /** Prints a table. Each row has one cell for each header, and a column of numbers is aligned to the right. */
    public void table(List<String> headers, List<? extends List<?>> rows) {
        List<StringBuilder> lines = new ArrayList<>();
        for (int line = 0; line <= rows.size(); line++) {
            lines.add(new StringBuilder());
        }
        for (int column = 0; column < headers.size(); column++) {
            List<String> cells = new ArrayList<>(List.of(headers.get(column)));
            boolean numeric = true;
            for (List<?> row : rows) {
                cells.add(String.valueOf(row.get(column)));
                numeric &= row.get(column) instanceof Number;
            }
            addColumn(lines, cells, numeric);
        }
        show(lines.stream().map(StringBuilder::toString).toList());
    }

    private static void addColumn(List<StringBuilder> lines, List<String> cells, boolean alignRight) {
        int width = cells.stream().mapToInt(String::length).max().orElse(0);
        for (int line = 0; line < cells.size(); line++) {
            String cell = cells.get(line);
            String padding = " ".repeat(width - cell.length());
            lines.get(line).append(alignRight ? padding + cell : cell + padding).append("   ");
        }
    }

    /** Breaks lines only between words, so a path that is longer than a line can still be copied. */
    private static List<String> wrap(String paragraph) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (String word : paragraph.strip().split("\\s+", -1)) {
            if (!line.isEmpty() && line.length() + 1 + word.length() > WIDTH) {
                lines.add(line.toString());
                line.setLength(0);
            }
            line.append(line.isEmpty() ? "" : " ").append(word);
        }
        lines.add(line.toString());
        return lines;
    }

    private void block(List<String> lines) {
        if (started) {
            out.println();
        }
        started = true;
        lines.forEach(out::println);
        out.flush();
    }
}
