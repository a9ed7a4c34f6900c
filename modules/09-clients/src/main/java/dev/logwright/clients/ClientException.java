package dev.logwright.clients;

import dev.logwright.clients.internal.ClientFailure;

/** A client could not do what it was asked. The message is one sentence, fit to show to a person. */
public class ClientException extends RuntimeException {
    private final String error;
    private final boolean inDoubt;

    ClientException(ClientFailure failure) {
        super(failure.getMessage(), failure.getCause());
        this.error = failure.error().name();
        this.inDoubt = failure.isInDoubt();
    }

    /**
     * Returns the name that Kafka's protocol has for the reason, such as {@code TOPIC_ALREADY_EXISTS}. If time ran out,
     * it is the reason for which the last attempt failed.
     */
    public String error() {
        return error;
    }

    /**
     * For a record that a producer has given up on: whether it may have been written all the same, so that sending it
     * again may duplicate it. If not, it is certainly not in the log. For a transaction's commit: whether it may have
     * been committed. For any other failure this is false.
     */
    public boolean isInDoubt() {
        return inDoubt;
    }
}
