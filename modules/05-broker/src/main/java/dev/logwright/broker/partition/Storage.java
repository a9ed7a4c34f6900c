package dev.logwright.broker.partition;

import dev.logwright.broker.Refusal;
import dev.logwright.runtime.Failures;
import dev.logwright.storage.StorageException;
import dev.logwright.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Turns trouble with the disk into the refusal that a client gets for it. The log has reported the details itself. */
final class Storage {
    private Storage() {}

    /** For work that is over when it returns. */
    static <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (StorageException e) {
            throw refusal(e);
        }
    }

    /** For work that may also fail later, through its future. */
    static <T> CompletableFuture<T> start(Supplier<CompletableFuture<T>> work) {
        return call(work).exceptionally(failure -> {
            Throwable cause = Failures.cause(failure);
            throw cause instanceof StorageException e ? refusal(e) : new CompletionException(cause);
        });
    }

    private static Refusal refusal(StorageException e) {
        return new Refusal(ErrorCode.KAFKA_STORAGE_ERROR, String.valueOf(e.getMessage()));
    }
}
