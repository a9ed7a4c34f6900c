package dev.logwright.broker.partition;

import dev.logwright.storage.record.BatchHeader;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** Decides whether a well-formed batch is appended. It is asked about a partition's batches one at a time, in order. */
public interface AppendGate {
    /**
     * Gives nothing to accept the batch, or its base offset if the log has it already. To refuse it, the future fails
     * with a {@code Refusal}.
     */
    CompletableFuture<OptionalLong> admit(BatchHeader batch, boolean acksAll);

    /** Returns a gate that asks {@code next} about whatever this one accepts. */
    default AppendGate then(AppendGate next) {
        return (batch, acksAll) -> admit(batch, acksAll)
                .thenCompose(held ->
                        held.isPresent() ? CompletableFuture.completedFuture(held) : next.admit(batch, acksAll));
    }
}
