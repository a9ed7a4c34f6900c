package dev.logwright.cli.course;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out Markdown for a terminal: headings and code picked out, and tables that do not run off the edge. */
final class TerminalMarkdown {
    private static final int WIDTH = 100;
    private static final String INDENT = "    ";

    private final Screen screen;
    private final List<String> lines = new ArrayList<>();
    private final List<List<String>> table = new ArrayList<>();

    private TerminalMarkdown(Screen screen) {
        this.screen = screen;
    }

    static List<String> layOut(String text, Screen screen) {
        var page = new TerminalMarkdown(screen);
        boolean inCode = false;
        for (String line : text.lines().toList()) {
            if (!inCode && line.startsWith("|")) {
                page.addRow(line);
                continue;
            }
            page.endTable();
            if (line.strip().startsWith("```")) {
                inCode = !inCode;
            } else if (inCode) {
                page.lines.add(INDENT + screen.cyan(line));
            } else {
                page.lines.add(line.matches("#+ .*") ? screen.bold(line.replaceFirst("#+ ", "")) : page.inline(line));
            }
        }
        page.endTable();
        return page.lines;
    }

    private void addRow(String line) {
        if (!line.matches("[-|: ]+")) {
            table.add(Stream.of(line.strip().substring(1).split("(?<!\\\\)\\|"))
                    .map(cell -> cell.strip().replace("\\|", "|"))
                    .toList());
        }
    }

    private void endTable() {
        int[] widths = new int[table.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : table) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], widthOf(row.get(i)) + 2);
            }
        }
        if (IntStream.of(widths).sum() <= WIDTH) {
            table.forEach(row -> addInColumns(row, widths));
        } else {
            table.stream().skip(1).forEach(row -> addAsEntry(row, table.get(0)));
        }
        table.clear();
    }

    private void addInColumns(List<String> row, int[] widths) {
        var line = new StringBuilder("  ");
        for (int i = 0; i < row.size(); i++) {
            line.append(inline(row.get(i))).append(" ".repeat(widths[i] - widthOf(row.get(i))));
        }
        lines.add(line.toString().stripTrailing());
    }

    /** Puts the first cell on a line of its own, and the others under it. */
    private void addAsEntry(List<String> row, List<String> header) {
        row.stream().limit(1).forEach(name -> lines.add("  " + inline(name)));
        for (int i = 1; i < row.size(); i++) {
            String cell = header.size() > 2 && i < header.size() ? header.get(i) + ": " + row.get(i) : row.get(i);
            String wrapped = cell.replaceAll("(.{1," + (WIDTH - 2 * INDENT.length()) + "})(?: +|$)", "$1\n");
            inline(wrapped).lines().forEach(line -> lines.add("  " + INDENT + line));
        }
    }

    private String inline(String text) {
        return text.replaceAll("`([^`]+)`", screen.cyan("$1")).replaceAll("\\*\\*([^*]+)\\*\\*", screen.bold("$1"));
    }

    private static int widthOf(String cell) {
        return cell.replace("`", "").replace("**", "").length();
    }
}
