package dev.logwright.cli.tools.groups;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Escaping;
import dev.logwright.cli.InputFiles;
import dev.logwright.pubsub.TopicPartition;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The CSV of {@code --export} and {@code --from-file}. It has no heading. A row is {@code topic,partition,offset}, which
 * holds for any group, or {@code group,topic,partition,offset}. A group's id is escaped as it is in tables.
 */
final class OffsetsFile {
    private static final CsvMapper CSV = CsvMapper.builder()
            .enable(CsvParser.Feature.WRAP_AS_ARRAY, CsvParser.Feature.TRIM_SPACES)
            .build();

    private record Row(Optional<String> group, TopicPartition partition, long offset) {}

    private final Path file;
    private final List<Row> rows = new ArrayList<>();

    private OffsetsFile(Path file) {
        this.file = file;
    }

    static OffsetsFile read(Path file) throws IOException {
        var offsets = new OffsetsFile(file);
        byte[] bytes = InputFiles.read(file, "a file of offsets", 64);
        try (MappingIterator<List<String>> rows =
                CSV.readerForListOf(String.class).readValues(bytes)) {
            for (int number = 1; rows.hasNextValue(); number++) {
                offsets.add(number, rows.nextValue());
            }
        } catch (JsonProcessingException | CharConversionException e) {
            throw new CommandFailure(file + " is not CSV in UTF-8, as --export writes it.", e);
        }
        return offsets;
    }

    static String format(Map<String, Map<TopicPartition, Long>> plans, boolean withGroups) throws IOException {
        var rows = new ArrayList<List<Object>>();
        plans.forEach((group, plan) -> plan.forEach((partition, offset) -> {
            List<Object> row = List.of(Escaping.of(group), partition.topic(), partition.partition(), offset);
            rows.add(withGroups ? row : row.subList(1, row.size()));
        }));
        return CSV.writer().with(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING).writeValueAsString(rows);
    }

    /** Returns the group's offsets in the chosen partitions, or in all if none is chosen. */
    Map<TopicPartition, Long> offsetsOf(String group, List<TopicPartition> chosen) {
        var offsets = new TreeMap<TopicPartition, Long>();
        for (Row row : rows) {
            if (row.group().map(Escaping.of(group)::equals).orElse(true)
                    && (chosen.isEmpty() || chosen.contains(row.partition()))) {
                Long earlier = offsets.put(row.partition(), row.offset());
                if (earlier != null && earlier != row.offset()) {
                    throw new CommandFailure(file + " gives " + row.partition() + " two offsets, " + earlier + " and "
                            + row.offset() + ".");
                }
            }
        }
        return offsets;
    }

    private void add(int number, List<String> all) {
        // A spreadsheet pads its rows.
        var cells = new ArrayList<>(all);
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isBlank()) {
            cells.remove(cells.size() - 1);
        }
        if (cells.isEmpty()) {
            return;
        }
        String row = file + ", row " + number + ": '" + String.join(",", cells) + "'";
        int topic = cells.size() - 3;
        if (topic < 0
                || topic > 1
                || cells.get(topic).isEmpty()
                || !cells.get(topic + 1).matches("[0-9]{1,9}")
                || !cells.get(topic + 2).matches("[0-9]{1,18}")) {
            throw new CommandFailure(
                    row
                            + " is not topic,partition,offset or group,topic,partition,offset, with commas, whole numbers and no heading.");
        }
        // Otherwise "orders,0,1,500" would pass for a row of some other group, and be skipped.
        if (!rows.isEmpty() && rows.get(0).group().isPresent() != (topic == 1)) {
            throw new CommandFailure(row + " has another number of columns than the rows before it.");
        }
        rows.add(new Row(
                topic == 0 ? Optional.empty() : Optional.of(cells.get(0)),
                new TopicPartition(cells.get(topic), Integer.parseInt(cells.get(topic + 1))),
                Long.parseLong(cells.get(topic + 2))));
    }
}
