package dev.logwright.clients;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.group.OffsetCalls;
import dev.logwright.wire.ErrorCode;

/**
 * A commit was refused because the group has moved on without this consumer, so its partitions may be another's. Do not
 * try again. Poll, which joins the group again; the records since the last commit will be read once more.
 */
public final class CommitFailedException extends ClientException {
    private CommitFailedException(ClientFailure failure) {
        super(failure);
    }

    /** Returns the failure of a commit as one of these, if that is what it means. */
    static RuntimeException ifRefused(RuntimeException failure) {
        if (failure instanceof ClientException known
                && OffsetCalls.concernsMembership(ErrorCode.valueOf(known.error()))) {
            return new CommitFailedException(
                    new ClientFailure(ErrorCode.valueOf(known.error()), String.valueOf(known.getMessage())));
        }
        return failure;
    }
}
