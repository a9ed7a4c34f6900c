package dev.logwright.storage;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.storage.record.BatchHeader;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Removes the end of a log, for a follower that holds batches which its leader does not (chapter 7). The known-good
 * point moves back first, or recovery would take the shorter file for damage. And the cut is synced before anything
 * more is appended, or a loss of power could leave old batches after new ones.
 */
final class Truncation {
    // Where an index entry has its offset: see OffsetIndex and TimeIndex.
    private static final int OFFSET_IN_OFFSET_ENTRY = 0;
    private static final int OFFSET_IN_TIME_ENTRY = 8;

    private final LogParts log;
    private int pending;

    Truncation(LogParts log) {
        this.log = log;
    }

    boolean isPending() {
        return pending > 0;
    }

    CompletableFuture<Void> to(long offset) {
        pending++;
        return log.chore(() -> cutAt(Math.max(offset, log.segments().startOffset())))
                .whenComplete((done, failure) -> pending--);
    }

    /** The cut comes first, so that no crash leaves a replica with less than it shares with its leader, or with more. */
    CompletableFuture<Void> startAgainAt(long offset) {
        pending++;
        return log.chore(() -> cutAt(Math.max(offset, log.segments().startOffset()))
                        .thenCompose(cut -> new FreshStart(log).at(offset)))
                .whenComplete((done, failure) -> pending--);
    }

    private CompletableFuture<Void> cutAt(long offset) {
        if (offset >= log.segments().endOffset()) {
            return completedFuture(null);
        }
        Checkpoint before = log.checkpointer().snapshot();
        int index = log.segments().indexOf(offset);
        int count = before.segments().size();
        return log.guard()
                .offloadCall(() -> plan(before.segments().get(index), offset, before.startOffset()))
                .thenCompose(cut -> log.checkpointer()
                        .commit(before.replacing(index, count, cut))
                        .thenCompose(committed -> {
                            log.leases().revokeAll();
                            List<Segment> removed = log.segments().replace(index, count, List.of(cut));
                            // The first lives on as the cut segment, in the same files.
                            return log.leases().discard(removed.subList(1, removed.size()));
                        })
                        .thenCompose(discarded -> log.guard().offload(() -> shorten(cut))));
    }

    /** Works out what will be left of a segment, and changes nothing. */
    private SegmentState plan(SegmentState whole, long offset, long startOffset) throws IOException {
        try (var files = new OpenFiles(log.disk())) {
            var segment = new Segment(files, paths(whole), whole);
            int size = SegmentSearch.positionOf(segment, offset);
            long firstRemoved = segment.batches()
                    .headerAt(size)
                    .map(BatchHeader::baseOffset)
                    .orElse(offset);
            // A batch goes whole, so the log may end before the offset that was asked for.
            long end = Math.max(startOffset, Math.min(offset, firstRemoved));
            long base = whole.baseOffset();
            IndexFile.State offsets =
                    segment.offsetEntries().prefix(entry -> base + entry.getInt(OFFSET_IN_OFFSET_ENTRY) < offset);
            IndexFile.State times =
                    segment.timeEntries().prefix(entry -> base + entry.getInt(OFFSET_IN_TIME_ENTRY) < offset);
            SegmentState.Peak peak = peakBefore(size, segment, times.count());
            // If no batch that remains has a timestamp, the segment's old one will do for retention.
            long newest = peak.timestamp() < 0 ? whole.summary().maxTimestamp() : peak.timestamp();
            SegmentSummary summary = size == 0
                    ? SegmentSummary.empty(base, end)
                    : new SegmentSummary(base, end, size, whole.summary().firstTimestamp(), newest);
            return new SegmentState(summary, whole.generation(), peak, offsets, times);
        }
    }

    /** The greatest timestamp that remains is at or after the last entry that remains in the time index. */
    private static SegmentState.Peak peakBefore(int size, Segment segment, int timeEntries) throws IOException {
        int lastTimed = timeEntries == 0
                ? 0
                : segment.timeEntries().get(timeEntries - 1).getInt(OFFSET_IN_TIME_ENTRY);
        int from = SegmentSearch.positionOf(segment, segment.summary().baseOffset() + lastTimed);
        // No other thread is involved. A lambda cannot assign to a local variable, so the peak needs a holder.
        var peak = new AtomicReference<>(SegmentState.Peak.NONE);
        new BatchFile(segment.paths().log(), segment.file(), size).walk(segment.summary(), from, (position, header) -> {
            peak.updateAndGet(before -> before.plus(header));
            return true;
        });
        return requireNonNull(peak.get());
    }

    private void shorten(SegmentState cut) throws IOException {
        try (var files = new OpenFiles(log.disk())) {
            var segment = new Segment(files, paths(cut), cut);
            segment.offsetEntries().dropSurplus();
            segment.timeEntries().dropSurplus();
            segment.file().truncate(cut.size());
            paths(cut).sync(log.disk());
        } catch (RefusedException e) {
            // Too late to refuse: the log has let go of bytes that are still in the file.
            throw new IOException(e.getMessage(), e);
        }
    }

    private SegmentFiles paths(SegmentState segment) {
        return SegmentFiles.of(log.directory(), segment.baseOffset());
    }
}
