package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.runtime.Failures;
import dev.logwright.storage.record.CorruptBatchException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands between one log and the disk. After any failure but a {@link RefusedException} we no longer know what the
 * files hold, so the guard takes the log offline, and lets nothing more through. Either way the caller gets a {@link
 * StorageException}.
 */
final class Guard {
    private static final Logger LOG = LoggerFactory.getLogger(Log.class);

    /** Some use of the disk. */
    interface Call<T> {
        T call() throws IOException;
    }

    /** Some use of the disk that has no result. */
    interface Action {
        void run() throws IOException;
    }

    private final Shared shared;
    private final Path directory;
    private final Consumer<String> onOffline;
    private @Nullable String offlineReason;

    /** A full disk refuses every append, and one warning is enough. */
    private @Nullable String lastRefusal;

    private boolean closed;

    Guard(Shared shared, Path directory, Consumer<String> onOffline) {
        this.shared = shared;
        this.directory = directory;
        this.onOffline = onOffline;
    }

    /** Does quick work here and now, on the loop. */
    <T> T call(Call<T> work) {
        check();
        try {
            return work.call();
        } catch (IOException | CorruptBatchException e) {
            throw failed(e);
        }
    }

    void run(Action work) {
        call(() -> asCall(work));
    }

    /** Does slow work away from the loop. */
    <T> CompletableFuture<T> offloadCall(Call<T> work) {
        if (!isOpen()) {
            return failedFuture(unavailable());
        }
        return shared.loop().offload(work::call).exceptionallyCompose(failure -> {
            Throwable cause = Failures.cause(failure);
            boolean storage = cause instanceof IOException || cause instanceof CorruptBatchException;
            return failedFuture(storage ? failed(cause) : cause);
        });
    }

    CompletableFuture<Void> offload(Action work) {
        return offloadCall(() -> asCall(work)).thenRun(() -> {});
    }

    /** Ends a chain that nobody waits for. A storage failure has been logged already; anything else stops the loop. */
    void inBackground(CompletableFuture<Void> work) {
        shared.loop().when(work, done -> {}, failure -> {
            if (!(failure instanceof StorageException)) {
                throw new IllegalStateException("background work on " + directory + " failed", failure);
            }
        });
    }

    /** Notes a failure, and returns the exception that tells the caller of it. */
    StorageException failed(Throwable failure) {
        String reason = StorageException.describe(failure);
        if (!(failure instanceof RefusedException)) {
            takeOffline(reason);
        } else if (!reason.equals(lastRefusal)) {
            lastRefusal = reason;
            LOG.warn("The disk refused work on {}: {}", directory, reason);
        }
        return new StorageException(Disks.name(directory) + ": " + reason, failure);
    }

    /** Throws a {@link StorageException} if the log is closed or offline. */
    void check() {
        if (!isOpen()) {
            throw unavailable();
        }
    }

    boolean isOpen() {
        return !closed && offlineReason == null;
    }

    Optional<String> offlineReason() {
        return Optional.ofNullable(offlineReason);
    }

    void close() {
        closed = true;
        shared.files().closeAllIn(directory);
    }

    private void takeOffline(String reason) {
        if (isOpen()) {
            offlineReason = reason;
            LOG.error("{} is offline: {}. See docs/reference/data-directory.md", directory, reason);
            shared.files().closeAllIn(directory);
            shared.loop().execute(() -> onOffline.accept(reason));
        }
    }

    private StorageException unavailable() {
        return new StorageException(
                Disks.name(directory) + (offlineReason == null ? " is closed" : " is offline: " + offlineReason));
    }

    /** The result means nothing. It is there because a {@link Call} must return something. */
    private static boolean asCall(Action work) throws IOException {
        work.run();
        return true;
    }
}
