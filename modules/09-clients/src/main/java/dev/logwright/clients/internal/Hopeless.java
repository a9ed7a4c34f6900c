package dev.logwright.clients.internal;

/**
 * Ends {@link Retries} at once, though the error's code says to try again. A producer does well to wait for a topic to
 * appear. Whoever asks to describe or change that topic would rather be told that there is none.
 */
public final class Hopeless extends RuntimeException {
    private final ClientFailure reason;

    public Hopeless(ClientFailure reason) {
        super(reason.getMessage(), null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.reason = reason;
    }

    ClientFailure reason() {
        return reason;
    }
}
