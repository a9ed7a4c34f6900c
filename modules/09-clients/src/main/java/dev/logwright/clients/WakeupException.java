package dev.logwright.clients;

/** Another thread has called {@link Consumer#wakeup}. Nothing has gone wrong, and the consumer can be used again. */
public final class WakeupException extends RuntimeException {
    WakeupException() {
        super("The consumer was woken up.");
    }
}
