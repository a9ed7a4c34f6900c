package dev.logwright.broker.partition;

import dev.logwright.storage.record.RecordBatch;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Decides whether a well-formed batch is appended. It is asked about a partition's batches one at a time, in order. */
public interface AppendGate {
    /** A batch, and what its sender said about it. */
    record Offer(
            RecordBatch batch, boolean acksAll, @Nullable String transactionalId) {}

    /**
     * Gives nothing to accept the batch, or its base offset if the log has it already. To refuse it, the future fails
     * with a {@code Refusal}.
     */
    CompletableFuture<OptionalLong> admit(Offer offer);

    /** Returns a gate that asks {@code next} about whatever this one accepts. */
    default AppendGate then(AppendGate next) {
        return offer -> admit(offer)
                .thenCompose(held -> held.isPresent() ? CompletableFuture.completedFuture(held) : next.admit(offer));
    }
}
