package dev.logwright.storage;

import dev.logwright.runtime.Timer;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Moves the known-good point forward in the background, so that recovery never has much to read. */
final class Checkpointer {
    /** The most that recovery must verify. Less would keep the disk busy with what the page cache could absorb. */
    private static final long MOST_BYTES_BETWEEN_CHECKPOINTS = 256 << 20;

    private static final long LONGEST_WAIT_MILLIS = 30_000;

    private final Shared shared;
    private final Segments segments;
    private final Guard guard;
    private final Lane chores;
    private final Notes notes;

    private Checkpoint.Cleaned cleaned;
    private long bytesSinceSnapshot;
    private boolean queued;
    private @Nullable Timer timer;

    Checkpointer(Shared shared, Segments segments, Guard guard, Lane chores, Notes notes, Checkpoint.Cleaned cleaned) {
        this.shared = shared;
        this.segments = segments;
        this.guard = guard;
        this.chores = chores;
        this.notes = notes;
        this.cleaned = cleaned;
    }

    void appended(int bytes) {
        bytesSinceSnapshot += bytes;
        if (bytesSinceSnapshot >= MOST_BYTES_BETWEEN_CHECKPOINTS) {
            soon();
        } else if (timer == null) {
            timer = shared.loop().schedule(LONGEST_WAIT_MILLIS, this::soon);
        }
    }

    /** Queues a checkpoint, unless one is queued. It waits behind this log's chores, and other logs' checkpoints. */
    void soon() {
        if (!queued) {
            queued = true;
            guard.inBackground(chores.run(() -> shared.checkpoints().run(() -> {
                queued = false;
                return commit(snapshot());
            })));
        }
    }

    Checkpoint.Cleaned cleaned() {
        return cleaned;
    }

    /**
     * Describes the log as it is now, for the caller to {@link #commit}, perhaps with a change. So the count of bytes
     * and the timer for the next checkpoint start again here.
     */
    Checkpoint snapshot() {
        stopTimer();
        bytesSinceSnapshot = 0;
        return new Checkpoint(segments.startOffset(), cleaned, segments.states());
    }

    /** Syncs all that has been appended, and then writes the checkpoint. Only a chore may call this. */
    CompletableFuture<Void> commit(Checkpoint checkpoint) {
        return notes.syncAndSave()
                .thenCompose(synced -> guard.offload(() -> write(checkpoint)))
                .thenRun(() -> cleaned = checkpoint.cleaned());
    }

    void stopTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private void write(Checkpoint checkpoint) throws IOException {
        Optional<Checkpoint> before = Checkpoint.read(shared.disk(), segments.directory());
        if (before.equals(Optional.of(checkpoint))) {
            return;
        }
        // Producers need not wait for indexes, which can be rebuilt. They are synced here to save recovery that work.
        var unchanged = new LinkedHashSet<>(before.map(Checkpoint::segments).orElse(List.of()));
        for (SegmentState segment : checkpoint.segments()) {
            SegmentFiles files = SegmentFiles.of(segments.directory(), segment.baseOffset());
            if (segment.offsetIndex().count() > 0 && !unchanged.contains(segment)) {
                Disks.sync(shared.disk(), files.offsetIndex());
                Disks.sync(shared.disk(), files.timeIndex());
            }
        }
        checkpoint.write(shared.disk(), segments.directory());
    }
}
