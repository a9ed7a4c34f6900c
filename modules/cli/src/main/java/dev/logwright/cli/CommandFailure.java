package dev.logwright.cli;

/** Ends a command with exit status 1. The message, which gives the cause and the remedy, is all that the user sees. */
public final class CommandFailure extends RuntimeException {
    public CommandFailure(String message) {
        super(message);
    }

    public CommandFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
