package dev.logwright.server;

/** The broker could not start, for a reason that its operator can mend. The message says what it is. */
public final class StartupException extends RuntimeException {
    StartupException(String message, Throwable cause) {
        super(message, cause);
    }
}
