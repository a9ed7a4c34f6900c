package dev.logwright.storage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a log's owner has learnt from its batches, and must still know when they are gone. The broker keeps here what it
 * knows of each producer (chapter 10), but to the log it is only text. The log saves it with each checkpoint and before
 * it deletes anything, and only once the batches so far are synced.
 */
final class Notes {
    private static final Logger LOG = LoggerFactory.getLogger(Log.class);

    private final Shared shared;
    private final Path file;
    private final Guard guard;
    private final Flusher flusher;
    private @Nullable Supplier<String> source;
    private String saved = "";

    Notes(Shared shared, Path directory, Guard guard, Flusher flusher) {
        this.shared = shared;
        this.file = directory.resolve("producers");
        this.guard = guard;
        this.flusher = flusher;
    }

    void takeFrom(Supplier<String> source) {
        this.source = source;
    }

    Optional<String> read() {
        return guard.call(() -> {
            try {
                Optional<String> found = SmallFile.read(shared.disk(), file);
                saved = found.orElse("");
                return found;
            } catch (DamageException e) {
                LOG.warn("{}. What the log still holds is read again instead", e.getMessage());
                return Optional.empty();
            }
        });
    }

    /** Syncs the log, and then saves the notes as they are now. Only a chore may call this. */
    CompletableFuture<Void> syncAndSave() {
        String text = source == null ? saved : source.get();
        return flusher.flush().thenCompose(synced -> text.equals(saved) ? completedFuture(null) : save(text));
    }

    private CompletableFuture<Void> save(String text) {
        return guard.offloadCall(() -> write(text)).thenAccept(written -> {
            if (written) {
                saved = text;
            }
        });
    }

    private boolean write(String text) throws IOException {
        try {
            SmallFile.replace(shared.disk(), file, text);
            return true;
        } catch (RefusedException full) {
            // Retention must go on, because it is how a full disk gets room again.
            return false;
        }
    }
}
