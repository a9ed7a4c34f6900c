package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The log as it was last known to be good: these segments, to these sizes, were whole and synced. It is a {@link
 * SmallFile} of numbers.
 *
 * <pre>
 * log START-OFFSET CLEANED-OFFSET TOMBSTONES-DUE
 * segment BASE NEXT SIZE FIRST-TIME MAX-TIME GENERATION PEAK-TIME PEAK-OFFSET ENTRIES CHECKSUM ENTRIES CHECKSUM
 * segment ...
 * </pre>
 */
record Checkpoint(long startOffset, Cleaned cleaned, List<SegmentState> segments) {
    static final String FILE_NAME = "checkpoint";

    static final Checkpoint NEW_LOG = new Checkpoint(0, Cleaned.NOTHING, List.of(SegmentState.empty(0)));

    /**
     * How far compaction has come.
     *
     * @param offset before it, no key has more than one record
     * @param tombstonesDue when the first of the tombstones there may be removed
     */
    record Cleaned(long offset, long tombstonesDue) {
        static final Cleaned NOTHING = new Cleaned(0, Long.MAX_VALUE);
    }

    SegmentState last() {
        return segments.get(segments.size() - 1);
    }

    /** Returns this checkpoint with one segment in the place of those at the indexes {@code from} up to {@code to}. */
    Checkpoint replacing(int from, int to, SegmentState replacement) {
        var changed = new ArrayList<>(segments);
        changed.subList(from, to).clear();
        changed.add(from, replacement);
        // After a truncation, the offsets that were cut off will be given to records that nobody has compacted.
        long end = changed.get(changed.size() - 1).nextOffset();
        return new Checkpoint(
                startOffset, new Cleaned(Math.min(cleaned.offset(), end), cleaned.tombstonesDue()), changed);
    }

    Checkpoint withTombstonesDueBy(long time) {
        return new Checkpoint(
                startOffset, new Cleaned(cleaned.offset(), Math.min(cleaned.tombstonesDue(), time)), segments);
    }

    /** Returns nothing if the file is missing or damaged. */
    static Optional<Checkpoint> read(Disk disk, Path directory) throws IOException {
        try {
            return SmallFile.read(disk, directory.resolve(FILE_NAME)).map(Checkpoint::parse);
        } catch (DamageException e) {
            return Optional.empty();
        }
    }

    /** Everything that it lists must have been synced first. */
    void write(Disk disk, Path directory) throws IOException {
        SmallFile.replace(disk, directory.resolve(FILE_NAME), text());
    }

    String text() {
        return line("log", startOffset, cleaned.offset(), cleaned.tombstonesDue())
                + segments.stream().map(Checkpoint::line).collect(Collectors.joining("\n", "\n", ""));
    }

    private static String line(SegmentState state) {
        return line(
                "segment",
                state.baseOffset(),
                state.nextOffset(),
                state.size(),
                state.summary().firstTimestamp(),
                state.summary().maxTimestamp(),
                state.generation(),
                state.peak().timestamp(),
                state.peak().offset(),
                state.offsetIndex().count(),
                state.offsetIndex().checksum(),
                state.timeIndex().count(),
                state.timeIndex().checksum());
    }

    private static String line(String label, long... numbers) {
        return Arrays.stream(numbers).mapToObj(Long::toString).collect(Collectors.joining(" ", label + " ", ""));
    }

    private static Checkpoint parse(String text) {
        List<long[]> lines = text.lines()
                .map(line -> Arrays.stream(line.split(" "))
                        .skip(1)
                        .mapToLong(Long::parseLong)
                        .toArray())
                .toList();
        long[] log = lines.get(0);
        return new Checkpoint(
                log[0],
                new Cleaned(log[1], log[2]),
                lines.stream().skip(1).map(Checkpoint::segment).toList());
    }

    /** Reads the numbers of a {@code segment} line, in the order in which {@link #line(SegmentState)} wrote them. */
    private static SegmentState segment(long[] numbers) {
        LongBuffer in = LongBuffer.wrap(numbers);
        var summary = new SegmentSummary(in.get(), in.get(), (int) in.get(), in.get(), in.get());
        long generation = in.get();
        var peak = new SegmentState.Peak(in.get(), in.get());
        var offsetIndex = new IndexFile.State((int) in.get(), in.get());
        var timeIndex = new IndexFile.State((int) in.get(), in.get());
        return new SegmentState(summary, generation, peak, offsetIndex, timeIndex);
    }
}
