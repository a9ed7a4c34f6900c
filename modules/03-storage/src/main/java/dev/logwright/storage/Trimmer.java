package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Moves the start of a log forward, for retention or on request, and deletes the segments that fall before it. */
final class Trimmer {
    private final LogParts log;

    Trimmer(LogParts log) {
        this.log = log;
    }

    /** The settings are read when the chore's turn comes, since they may have changed by then. */
    CompletableFuture<Void> applyRetention(Supplier<LogConfig> settings, long upperBound) {
        return log.chore(() -> {
            LogConfig config = settings.get();
            List<SegmentSummary> segments = log.segments().summaries();
            int expired = config.cleanupPolicy().deletes()
                    ? Retention.expiredCount(
                            segments, log.now(), config.retentionMs(), config.retentionBytes(), upperBound)
                    : 0;
            return advanceTo(
                    expired < segments.size()
                            ? segments.get(expired).baseOffset()
                            : log.segments().endOffset());
        });
    }

    CompletableFuture<Void> deleteBefore(long offset) {
        return log.chore(() -> advanceTo(Math.min(offset, log.segments().endOffset())));
    }

    /** A segment can outstay its last readable record by being the active one. Once it has rolled, it can go. */
    void dropSegmentsBeforeStart() {
        long start = log.segments().startOffset();
        if (log.segments().indexOf(start) > 0) {
            log.guard().inBackground(deleteBefore(start));
        }
    }

    /** Only a chore may call this. */
    CompletableFuture<Void> advanceTo(long requested) {
        Segments segments = log.segments();
        long from = segments.startOffset();
        long to = Math.max(from, requested);
        if (to == segments.endOffset() && !segments.active().summary().isEmpty()) {
            replaceActiveSegment();
        }
        if (to == from && segments.indexOf(to) == 0) {
            return completedFuture(null);
        }
        // Sync first, or a loss of power could leave a log that starts after its end.
        return log.notes()
                .syncAndSave()
                .thenCompose(synced -> log.guard().offload(() -> {
                    if (to > from) {
                        StartMarker.move(log.disk(), log.directory(), to);
                    }
                }))
                .thenCompose(recorded -> log.leases().discard(segments.advanceStartTo(to)));
    }

    /** An empty segment takes the place of the active one, and its name remembers the offset. */
    private void replaceActiveSegment() {
        try {
            log.roll();
        } catch (StorageException e) {
            // If there was merely no room for a new file, deleting the older segments will make some for next time.
            log.guard().check();
        }
    }
}
