package dev.logwright.groups;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** The responses of the group APIs have room for an error code, and none for a reason. */
final class Refusals {
    private Refusals() {}

    static Refusal of(ErrorCode error) {
        return new Refusal(error, error.message());
    }

    /** Throws the error, unless it is none. */
    static void check(ErrorCode verdict) {
        if (verdict != ErrorCode.NONE) {
            throw of(verdict);
        }
    }

    /** Starts an operation, and gives the code that says how it ended. */
    static CompletableFuture<ErrorCode> outcome(Supplier<CompletableFuture<Void>> operation) {
        return Refusal.answering(() -> operation.get().thenApply(done -> ErrorCode.NONE), Refusal::error);
    }

    /** As {@link Refusal#answering}, for an operation that never waits. */
    static <T> CompletableFuture<T> answering(Supplier<T> operation, Function<ErrorCode, T> report) {
        return Refusal.answering(() -> completedFuture(operation.get()), refusal -> report.apply(refusal.error()));
    }
}
