package dev.logwright.clients.internal.table;

/** The cluster answers, but the topic cannot serve as a table. The message says why. */
public final class UnusableTopicException extends IllegalStateException {
    UnusableTopicException(String message) {
        super(message);
    }
}
