package dev.logwright.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;

/** A log's row of segments, oldest first and never empty, and the offset at which readers may begin. */
final class Segments {
    private final Shared shared;
    private final Path directory;
    private final List<Segment> row = new ArrayList<>();
    private long startOffset;

    Segments(Shared shared, Path directory, Checkpoint checkpoint) {
        this.shared = shared;
        this.directory = directory;
        startOffset = checkpoint.startOffset();
        checkpoint.segments().forEach(state -> row.add(open(state)));
    }

    Path directory() {
        return directory;
    }

    long startOffset() {
        return startOffset;
    }

    long endOffset() {
        return active().summary().nextOffset();
    }

    Segment active() {
        return row.get(row.size() - 1);
    }

    /** Returns the place in the row of the segment that covers an offset, which is at least the start offset. */
    int indexOf(long offset) {
        return SegmentLayout.find(summaries(), offset);
    }

    /** Returns a view of the segments from the one that covers {@code offset} on. */
    List<Segment> from(long offset) {
        return row.subList(indexOf(offset), row.size());
    }

    /** Returns a view, so that a search costs only as much as it looks at. */
    List<SegmentSummary> summaries() {
        class View extends AbstractList<SegmentSummary> implements RandomAccess {
            @Override
            public SegmentSummary get(int index) {
                return row.get(index).summary();
            }

            @Override
            public int size() {
                return row.size();
            }
        }
        return new View();
    }

    List<SegmentState> states() {
        return row.stream().map(Segment::state).toList();
    }

    /** Begins a new active segment. Its name is not durable until the directory has been synced. */
    void roll() throws IOException {
        SegmentFiles paths = SegmentFiles.of(directory, endOffset());
        try {
            paths.create(shared.disk());
        } catch (RefusedException e) {
            paths.delete(shared.disk());
            throw e;
        }
        row.add(open(SegmentState.empty(endOffset())));
    }

    /** Moves the start, and returns the segments that have left the row because they lie wholly before it. */
    List<Segment> advanceStartTo(long offset) {
        startOffset = offset;
        return replace(0, indexOf(offset), List.of());
    }

    /** Leaves only an empty segment, whose files must exist, and returns those that there were. */
    List<Segment> startAgainAt(long offset) {
        startOffset = offset;
        return replace(0, row.size(), List.of(SegmentState.empty(offset)));
    }

    /** Puts others in the place of the segments from {@code from} up to {@code to}, and returns those. */
    List<Segment> replace(int from, int to, List<SegmentState> replacements) {
        List<Segment> place = row.subList(from, to);
        List<Segment> removed = List.copyOf(place);
        removed.forEach(Segment::closeFiles);
        place.clear();
        place.addAll(replacements.stream().map(this::open).toList());
        return removed;
    }

    private Segment open(SegmentState state) {
        return new Segment(shared.files(), SegmentFiles.of(directory, state.baseOffset()), state);
    }
}
