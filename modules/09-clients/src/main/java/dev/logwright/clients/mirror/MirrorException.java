package dev.logwright.clients.mirror;

/** Going on would lose records, or copy them without end. The message says why, and what to do. */
public final class MirrorException extends RuntimeException {
    MirrorException(String message) {
        super(message);
    }
}
