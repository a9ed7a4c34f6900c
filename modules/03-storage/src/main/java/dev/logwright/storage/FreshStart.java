package dev.logwright.storage;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Empties a log at any offset, for a follower that has nothing left in common with its leader. Recovery starts from the
 * start marker or the checkpoint, whichever says more. So a move forward happens when the marker is renamed, and a move
 * back only when the checkpoint agrees. Only a chore may call this.
 */
final class FreshStart {
    private final LogParts log;

    FreshStart(LogParts log) {
        this.log = log;
    }

    /** The log must have no batch from {@code offset} on. */
    CompletableFuture<Void> at(long offset) {
        long end = log.segments().endOffset();
        if (offset > end) {
            return forwardTo(offset);
        }
        CompletableFuture<Void> emptied = new Trimmer(log).advanceTo(end);
        return offset == end ? emptied : emptied.thenCompose(done -> backTo(offset));
    }

    private CompletableFuture<Void> forwardTo(long offset) {
        return log.flusher().flush().thenCompose(synced -> prepare(offset)).thenCompose(moved -> switchTo(offset));
    }

    private CompletableFuture<Void> backTo(long offset) {
        if (!log.segments().active().summary().isEmpty()) {
            throw new StorageException(Disks.name(log.directory()) + " has no room for a new segment");
        }
        var empty = new Checkpoint(offset, Checkpoint.Cleaned.NOTHING, List.of(SegmentState.empty(offset)));
        return log.checkpointer()
                .commit(log.checkpointer().snapshot())
                .thenCompose(oldStartIsSafe -> prepare(offset))
                .thenCompose(prepared -> log.checkpointer().commit(empty))
                .thenCompose(moved -> switchTo(offset));
    }

    private CompletableFuture<Void> prepare(long offset) {
        return log.guard().offload(() -> {
            SegmentFiles.of(log.directory(), offset).create(log.disk());
            log.disk().syncDirectory(log.directory());
            StartMarker.move(log.disk(), log.directory(), offset);
        });
    }

    private CompletableFuture<Void> switchTo(long offset) {
        // Going back can arrive at the base of the one empty segment that was left. Its files then serve again.
        List<Segment> old = log.segments().startAgainAt(offset);
        return log.leases()
                .discard(old.stream()
                        .filter(segment -> segment.summary().baseOffset() != offset)
                        .toList());
    }
}
