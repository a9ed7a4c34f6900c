package dev.logwright.broker.partition;

import dev.logwright.storage.record.BatchHeader;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** Decides whether a well-formed batch is appended. It is asked about a partition's batches one at a time, in order. */
public interface AppendGate {
    AppendGate OPEN = (batch, acksAll) -> CompletableFuture.completedFuture(OptionalLong.empty());

    /**
     * Gives nothing to accept the batch, or its base offset if the log has it already. To refuse it, the future fails
     * with a {@code Refusal}.
     */
    CompletableFuture<OptionalLong> admit(BatchHeader batch, boolean acksAll);
}
