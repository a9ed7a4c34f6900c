package dev.logwright.semantics.partition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a replica remembers, as text. The longest idle producer comes first, and each has three numbers for each batch.
 *
 * <pre>
 * version 1
 * offset OFFSET
 * producer ID EPOCH NEXT-SEQUENCE SEEN-AT MARKER-OFFSET DECIDED-AT COORDINATOR-EPOCH FIRST LAST BASE-OFFSET ...
 * open ID FIRST-OFFSET
 * aborted ID FIRST-OFFSET MARKER-OFFSET
 * </pre>
 *
 * @param offset the batches before this one are accounted for
 */
record Snapshot(long offset, Map<Long, ProducerState> producers, Transactions transactions) {
    private static final String VERSION = "version 1";
    private static final int NUMBERS_BEFORE_BATCHES = 7;

    static Snapshot empty() {
        return new Snapshot(0, new LinkedHashMap<>(), Transactions.none());
    }

    /** Returns nothing for text in a newer format. */
    static Optional<Snapshot> parse(String text) {
        List<String> lines = text.lines().toList();
        if (lines.indexOf(VERSION) != 0) {
            return Optional.empty();
        }
        var producers = new LinkedHashMap<Long, ProducerState>();
        var open = new LinkedHashMap<Long, Long>();
        var aborted = new ArrayList<Span>();
        linesOf(lines, "producer").forEach(line -> producers.put(line[0], readProducer(line)));
        linesOf(lines, "open").forEach(line -> open.put(line[0], line[1]));
        linesOf(lines, "aborted").forEach(line -> aborted.add(new Span(line[0], line[1], line[2])));
        long offset = linesOf(lines, "offset").findFirst().orElseThrow()[0];
        return Optional.of(new Snapshot(offset, producers, new Transactions(open, aborted)));
    }

    Snapshot withNoneOpen() {
        return new Snapshot(offset, producers, new Transactions(new LinkedHashMap<>(), transactions.aborted()));
    }

    String text() {
        var lines = new StringJoiner("\n").add(VERSION).add(line("offset", LongStream.of(offset)));
        producers.forEach((id, state) -> lines.add(line("producer", numbersOf(id, state))));
        transactions.open().forEach((id, first) -> lines.add(line("open", LongStream.of(id, first))));
        for (Span span : transactions.aborted()) {
            lines.add(line("aborted", LongStream.of(span.producerId(), span.firstOffset(), span.markerOffset())));
        }
        return lines.toString();
    }

    private static ProducerState readProducer(long[] line) {
        var recent = new ArrayList<Written>();
        for (int i = NUMBERS_BEFORE_BATCHES; i < line.length; i += 3) {
            recent.add(new Written((int) line[i], (int) line[i + 1], line[i + 2]));
        }
        var marker = new Marked(line[4], line[5], (int) line[6]);
        return new ProducerState((short) line[1], (int) line[2], List.copyOf(recent), marker, line[3]);
    }

    private static LongStream numbersOf(long id, ProducerState state) {
        Marked marker = state.lastMarker();
        return LongStream.concat(
                LongStream.of(
                        id,
                        state.epoch(),
                        state.nextSequence(),
                        state.seenAt(),
                        marker.offset(),
                        marker.decidedAt(),
                        marker.coordinatorEpoch()),
                state.recent().stream()
                        .flatMapToLong(batch ->
                                LongStream.of(batch.firstSequence(), batch.lastSequence(), batch.baseOffset())));
    }

    /** Returns the numbers on each line that begins with this word. */
    private static Stream<long[]> linesOf(List<String> lines, String kind) {
        return lines.stream()
                .filter(line -> line.startsWith(kind + " "))
                .map(line -> Stream.of(line.split(" "))
                        .skip(1)
                        .mapToLong(Long::parseLong)
                        .toArray());
    }

    private static String line(String kind, LongStream numbers) {
        var words = new StringJoiner(" ").add(kind);
        numbers.forEachOrdered(number -> words.add(Long.toString(number)));
        return words.toString();
    }
}
