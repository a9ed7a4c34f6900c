package dev.logwright.broker;

import dev.logwright.runtime.Failures;
import dev.logwright.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The broker will not do what a client asked, and has an error code to say why. This is an answer and not a fault: any
 * other exception is a bug, and stops the broker.
 */
public final class Refusal extends RuntimeException {
    private final ErrorCode error;
    private final String reason;

    public Refusal(ErrorCode error, String reason) {
        // No stack trace: one request can earn thousands of refusals, and none needs to say where it came from.
        super(error + ": " + reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.error = error;
        this.reason = reason;
    }

    public ErrorCode error() {
        return error;
    }

    /** A sentence for a person. Some responses can carry it; others have room only for the code. */
    public String reason() {
        return reason;
    }

    /** Starts an operation, and turns a refusal, whether thrown at once or later, into the answer that reports it. */
    public static <T> CompletableFuture<T> answering(
            Supplier<CompletableFuture<T>> operation, Function<Refusal, T> report) {
        try {
            return operation.get().exceptionally(failure -> {
                if (Failures.cause(failure) instanceof Refusal refusal) {
                    return report.apply(refusal);
                }
                throw new CompletionException(Failures.cause(failure));
            });
        } catch (Refusal refusal) {
            return CompletableFuture.completedFuture(report.apply(refusal));
        }
    }
}
