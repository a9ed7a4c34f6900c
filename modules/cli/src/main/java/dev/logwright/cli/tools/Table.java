package dev.logwright.cli.tools;

import dev.logwright.cli.Escaping;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Columns as Kafka's tools print them. Cells are escaped, because other people choose group ids and client ids. */
public final class Table {
    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        this.headings = List.of(headings);
        rows.add(this.headings);
    }

    /** A cell that is null or empty shows as a dash, so that every row has as many words as there are columns. */
    public void add(@Nullable Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Objects.toString(cell, ""))
                .map(text -> text.isEmpty() ? "-" : Escaping.of(text))
                .toList());
    }

    /** Leaves out a column in which no row has anything. */
    public Table withoutIfEmpty(String heading) {
        int column = headings.indexOf(heading);
        if (rows.stream().skip(1).anyMatch(row -> !row.get(column).equals("-"))) {
            return this;
        }
        var narrower = new Table(without(column, headings).toArray(String[]::new));
        rows.stream().skip(1).forEach(row -> narrower.rows.add(without(column, row)));
        return narrower;
    }

    public boolean isEmpty() {
        return rows.size() == 1;
    }

    public void print(PrintWriter out) {
        int[] widths = IntStream.range(0, headings.size()).map(this::width).toArray();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                line.append(cell).append(" ".repeat(widths[column] - cell.length() + 1));
            }
            out.println(line.toString().stripTrailing());
        }
    }

    private int width(int column) {
        int least = headings.get(column).equals("PARTITION") ? 10 : 15;
        return rows.stream().mapToInt(row -> row.get(column).length()).reduce(least, Math::max);
    }

    private static List<String> without(int column, List<String> row) {
        var rest = new ArrayList<>(row);
        rest.remove(column);
        return rest;
    }
}
