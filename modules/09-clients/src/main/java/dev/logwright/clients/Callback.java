package dev.logwright.clients;

import org.jspecify.annotations.Nullable;

/** Hears what became of a record. It runs on the producer's thread, so it may send, but must not wait for anything. */
@FunctionalInterface
public interface Callback {
    /** Exactly one of the two is null. Whatever this throws is logged, and changes nothing. */
    void onCompletion(@Nullable RecordMetadata metadata, @Nullable Exception exception);
}
