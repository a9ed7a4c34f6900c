package dev.logwright.storage;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchHeader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the bytes that a fetch asks for. */
final class LogReader {
    private static final int BOOKMARKS = 16;

    /** Where one of the latest batches begins. Consumers that keep up ask for nothing else, and so need no search. */
    private record Bookmark(Segment segment, long baseOffset, int position) {}

    private final Segments segments;
    private final Leases leases;
    private final @Nullable Bookmark[] bookmarks = new Bookmark[BOOKMARKS];
    private int nextBookmark;

    LogReader(Segments segments, Leases leases) {
        this.segments = segments;
        this.leases = leases;
    }

    /** A bookmark cannot go stale, because whatever moves batches makes a new {@link Segment}. */
    void bookmark(Segment segment, long baseOffset, int position) {
        bookmarks[nextBookmark] = new Bookmark(segment, baseOffset, position);
        nextBookmark = (nextBookmark + 1) % BOOKMARKS;
    }

    Chunk read(long offset, long upperBound, int maxBytes, boolean atLeastOneBatch) throws IOException {
        // The segment that covers the offset nearly always serves, but compaction may have left nothing in it to read.
        for (Segment segment : segmentsFrom(offset)) {
            if (Math.max(offset, segment.summary().baseOffset()) >= upperBound) {
                break;
            }
            int from = positionOf(segment, offset);
            int available = positionOf(segment, upperBound) - from;
            if (available > 0) {
                int to = available <= maxBytes
                        ? from + available
                        : SegmentSearch.endOfWholeBatches(segment, from, from + Math.max(0, maxBytes));
                if (to == from && atLeastOneBatch) {
                    to = SegmentSearch.endOfBatch(segment, from);
                }
                segment.unverified().verify(segment, from, to);
                return to == from ? Chunk.EMPTY : leases.lend(segment, from, to);
            }
        }
        return Chunk.EMPTY;
    }

    int bytesAvailable(long offset, long upperBound, int enough) throws IOException {
        long total = 0;
        for (Segment segment : segmentsFrom(offset)) {
            if (total >= enough || Math.max(offset, segment.summary().baseOffset()) >= upperBound) {
                break;
            }
            total += positionOf(segment, upperBound) - positionOf(segment, offset);
        }
        return (int) Math.min(total, enough);
    }

    List<BatchHeader> headersFrom(long offset, int most) throws IOException {
        var headers = new ArrayList<BatchHeader>();
        for (Segment segment : segmentsFrom(offset)) {
            segment.batches().walk(segment.summary(), positionOf(segment, offset), (position, header) -> {
                headers.add(header);
                return headers.size() < most;
            });
            if (!headers.isEmpty()) {
                break;
            }
        }
        return headers;
    }

    Optional<TimestampedOffset> offsetForTime(long timestamp) throws IOException {
        for (Segment segment : segments.from(segments.startOffset())) {
            if (segment.peakTimestamp() >= timestamp) {
                var found = SegmentSearch.firstAtOrAfter(segment, timestamp, segments.startOffset());
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private List<Segment> segmentsFrom(long offset) {
        if (offset < segments.startOffset() || offset > segments.endOffset()) {
            throw new IllegalArgumentException("the offset " + offset + " is outside the log, which runs from "
                    + segments.startOffset() + " to " + segments.endOffset());
        }
        return segments.from(offset);
    }

    @SuppressWarnings("ReferenceEquality")
    private int positionOf(Segment segment, long offset) throws IOException {
        for (Bookmark bookmark : bookmarks) {
            if (bookmark != null && bookmark.baseOffset() == offset && bookmark.segment() == segment) {
                return bookmark.position();
            }
        }
        return SegmentSearch.positionOf(segment, offset);
    }
}
