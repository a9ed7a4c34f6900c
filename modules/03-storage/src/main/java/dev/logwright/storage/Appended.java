package dev.logwright.storage;

import java.util.concurrent.CompletableFuture;

/**
 * A batch that is in the log, and can be read already.
 *
 * @param acknowledgeable completes once the flush settings allow telling the producer, or fails with a {@link
 *     StorageException}
 */
public record Appended(long baseOffset, CompletableFuture<Void> acknowledgeable) {}
