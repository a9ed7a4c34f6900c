package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.runtime.Timer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Syncs what was appended. Whoever asks during one sync shares the next, so a busy log needs far fewer syncs than
 * appends. There is never more than one at a time, for safety too: a lost write is reported to only one caller, and a
 * second sync running beside it could report success.
 */
final class Flusher {
    private final Shared shared;
    private final Path directory;
    private final Guard guard;
    private final Lane syncs;
    private final Set<Path> unsyncedFiles = new LinkedHashSet<>();
    private boolean directoryUnsynced;
    private long unsyncedRecords;

    /** The sync that has been asked for and has not begun, and so can still take in more appends. */
    private @Nullable CompletableFuture<Void> nextSync;

    private @Nullable Timer timer;

    Flusher(Shared shared, Path directory, Guard guard) {
        this.shared = shared;
        this.directory = directory;
        this.guard = guard;
        syncs = new Lane(shared.loop());
    }

    /** Call this before the write, since even one that fails and is undone leaves something to sync. */
    void willWrite(Segment segment) {
        unsyncedFiles.add(segment.paths().log());
    }

    /** A synced file can still vanish, unless the directory that names it is synced as well. */
    void willRoll() {
        directoryUnsynced = true;
    }

    /** Returns the future for which the acknowledgement of these records must wait. */
    CompletableFuture<Void> appended(int records, LogConfig config) {
        unsyncedRecords += records;
        if (unsyncedRecords >= config.flushMessages()) {
            return flush();
        }
        if (timer == null) {
            restartTimer(config);
        }
        return completedFuture(null);
    }

    /** Arranges the sync that {@code flush.ms} asks for, if there is anything to sync. */
    void restartTimer(LogConfig config) {
        stopTimer();
        if (config.flushMs() != Long.MAX_VALUE && !unsyncedFiles.isEmpty()) {
            timer = shared.loop().schedule(config.flushMs(), () -> {
                timer = null;
                guard.inBackground(flush());
            });
        }
    }

    /** Completes when everything appended before this call is durable. */
    CompletableFuture<Void> flush() {
        if (nextSync == null) {
            // Even an idle lane begins in a later task, so all the appends of the present task share this sync.
            nextSync = syncs.run(this::sync);
        }
        // A copy, so that no caller can complete or cancel the future that the others are waiting for.
        return nextSync.copy();
    }

    /** Completes when no sync is running or waiting. */
    CompletableFuture<Void> stop() {
        stopTimer();
        return syncs.drained();
    }

    private CompletableFuture<Void> sync() {
        nextSync = null;
        guard.check();
        stopTimer();
        List<Path> files = List.copyOf(unsyncedFiles);
        boolean alsoDirectory = directoryUnsynced;
        unsyncedFiles.clear();
        directoryUnsynced = false;
        unsyncedRecords = 0;
        if (files.isEmpty() && !alsoDirectory) {
            return completedFuture(null);
        }
        return guard.offload(() -> sync(files, alsoDirectory)).exceptionallyCompose(failure -> {
            // A failed sync has taken the log offline. A file that could not even be opened can be tried again.
            unsyncedFiles.addAll(files);
            directoryUnsynced |= alsoDirectory;
            return failedFuture(failure);
        });
    }

    private void sync(List<Path> files, boolean alsoDirectory) throws IOException {
        for (Path file : files) {
            Disks.sync(shared.disk(), file);
        }
        if (alsoDirectory) {
            shared.disk().syncDirectory(directory);
        }
    }

    private void stopTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }
}
