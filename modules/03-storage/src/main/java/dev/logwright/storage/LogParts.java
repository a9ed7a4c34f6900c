package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.runtime.Disk;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The parts of one open log, for the classes that change its row of segments.
 *
 * @param chores every such change, and every checkpoint, is a <em>chore</em> and takes its turn here, so that only
 *     appends can come between its steps. A method that says "only a chore may call this" relies on that
 */
record LogParts(
        Shared shared,
        Guard guard,
        Lane chores,
        Segments segments,
        Leases leases,
        Flusher flusher,
        Notes notes,
        Checkpointer checkpointer) {

    static LogParts of(Shared shared, Path directory, Checkpoint recovered, Consumer<String> onOffline) {
        var guard = new Guard(shared, directory, onOffline);
        var chores = new Lane(shared.loop());
        var segments = new Segments(shared, directory, recovered);
        var leases = new Leases(shared.disk(), directory, guard, chores);
        var flusher = new Flusher(shared, directory, guard);
        var notes = new Notes(shared, directory, guard, flusher);
        var checkpointer = new Checkpointer(shared, segments, guard, chores, notes, recovered.cleaned());
        return new LogParts(shared, guard, chores, segments, leases, flusher, notes, checkpointer);
    }

    Disk disk() {
        return shared.disk();
    }

    Path directory() {
        return segments.directory();
    }

    long now() {
        return shared.clock().wallMillis();
    }

    void roll() {
        flusher.willRoll();
        guard.run(segments::roll);
        checkpointer.soon();
    }

    /** Writes a last checkpoint if it can, and completes when nothing is using the files any more. */
    CompletableFuture<Void> close() {
        return chores.run(() -> {
            CompletableFuture<Void> saved =
                    guard.isOpen() ? checkpointer.commit(checkpointer.snapshot()) : completedFuture(null);
            return saved.exceptionally(failure -> null)
                    .thenCompose(tried -> {
                        guard.close();
                        checkpointer.stopTimer();
                        return flusher.stop();
                    })
                    .thenCompose(stopped -> saved);
        });
    }

    /** Runs a job as a chore. It fails without beginning if the log is closed or offline when its turn comes. */
    <T> CompletableFuture<T> chore(Supplier<CompletableFuture<T>> job) {
        return chores.run(() -> {
            guard.check();
            return job.get();
        });
    }
}
