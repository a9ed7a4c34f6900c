package dev.logwright.clients;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.wire.ErrorCode;

/** A newer producer has taken this one's {@code transactional.id}. Nothing is left to do but to close this one. */
public final class ProducerFencedException extends ClientException {
    private ProducerFencedException(ClientFailure failure) {
        super(failure);
    }

    /** Returns the failure of a transactional call as one of these, if that is what it means. */
    static RuntimeException ifFenced(ClientException failure) {
        if (!failure.error().equals(ErrorCode.INVALID_PRODUCER_EPOCH.name())) {
            return failure;
        }
        return new ProducerFencedException(
                new ClientFailure(ErrorCode.INVALID_PRODUCER_EPOCH, String.valueOf(failure.getMessage()))
                        .inDoubt(failure.isInDoubt()));
    }
}
