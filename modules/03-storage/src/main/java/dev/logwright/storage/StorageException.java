package dev.logwright.storage;

import java.io.IOException;

/**
 * The disk could not do what was asked, and the message says why. A write that fails this way may or may not be found
 * after a crash. Ask {@link Log#offlineReason} whether the log still serves.
 */
public final class StorageException extends RuntimeException {
    StorageException(String message) {
        super(message);
    }

    StorageException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Many of Java's file exceptions have only a path for a message, and say the rest with their names. */
    static String describe(Throwable failure) {
        String message = failure.getMessage();
        boolean ours = failure instanceof DamageException || failure instanceof RefusedException;
        boolean plain = ours || failure.getClass() == IOException.class;
        return plain && message != null ? message : failure.getClass().getSimpleName() + ": " + message;
    }
}
