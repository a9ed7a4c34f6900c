package dev.logwright.clients.internal;

import dev.logwright.runtime.Failures;
import dev.logwright.wire.ErrorCode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Why something failed. It starts as a reason, such as "there is no topic 'orders'". Whoever gives up because of it
 * makes it a sentence with {@link #prevented}.
 */
public final class ClientFailure extends RuntimeException {
    private final ErrorCode error;
    private final boolean inDoubt;

    public ClientFailure(ErrorCode error, String reason) {
        this(error, reason, null);
    }

    public ClientFailure(ErrorCode error, String reason, @Nullable Throwable cause) {
        this(error, reason, cause, false);
    }

    private ClientFailure(ErrorCode error, String reason, @Nullable Throwable cause, boolean inDoubt) {
        // The loop's stack would tell nobody anything.
        super(reason, cause, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.error = error;
        this.inDoubt = inDoubt;
    }

    /** The reason that a broker's error code stands for. */
    public static ClientFailure of(ErrorCode error) {
        String sentence = error.message();
        return explained(error, sentence.substring(0, 1).toLowerCase(Locale.ROOT) + sentence.substring(1));
    }

    /** A reason in the broker's own words. */
    public static ClientFailure explained(ErrorCode error, String sentence) {
        return new ClientFailure(error, sentence.replaceFirst("\\.$", ""));
    }

    public static ClientFailure noAnswer() {
        return new ClientFailure(ErrorCode.REQUEST_TIMED_OUT, "no broker answered");
    }

    /** Returns what a core's future failed with. Any other kind of exception is a bug, and is thrown at the loop. */
    public static ClientFailure from(Throwable failure) {
        if (Failures.cause(failure) instanceof ClientFailure known) {
            return known;
        }
        throw new IllegalStateException("a client failed in a way that it does not expect", failure);
    }

    public ErrorCode error() {
        return error;
    }

    /** For a record that was not delivered: whether it may be in the log all the same. */
    public boolean isInDoubt() {
        return inDoubt;
    }

    public ClientFailure inDoubt(boolean mayHaveBeenWritten) {
        return new ClientFailure(error, String.valueOf(getMessage()), getCause(), mayHaveBeenWritten);
    }

    /** Returns the sentence "Could not {@code action}: reason." */
    public ClientFailure prevented(String action) {
        return new ClientFailure(error, "Could not " + action + ": " + getMessage() + ".", getCause());
    }

    /** As the other {@code prevented}, for a reason that lasted until a deadline. */
    public ClientFailure prevented(String action, long timeoutMillis) {
        return prevented(action + " within " + timeoutMillis + " ms");
    }
}
