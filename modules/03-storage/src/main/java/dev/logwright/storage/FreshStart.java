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
        if (offset == end) {
            return new Trimmer(log).advanceTo(end);
        }
        if (offset > end) {
            return forwardTo(offset);
        }
        // The name that the new segment needs may be taken, until a step forward has removed the old ones.
        return forwardTo(end + 1).thenCompose(cleared -> backTo(offset));
    }

    private CompletableFuture<Void> forwardTo(long offset) {
        return log.flusher().flush().thenCompose(synced -> prepare(offset)).thenCompose(moved -> switchTo(offset));
    }

    private CompletableFuture<Void> backTo(long offset) {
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
        return log.leases().discard(log.segments().startAgainAt(offset));
    }
}
