package dev.logwright.semantics.coordinator;

import dev.logwright.broker.Refusal;
import dev.logwright.wire.ErrorCode;
import java.util.function.Supplier;

/** Hands a transactional id to a producer that has just started, or back to one that wants a new epoch. */
final class Succession {
    /** One epoch above this is kept back, so that there is always one to fence with. */
    private static final short LAST_EPOCH = Short.MAX_VALUE - 1;

    private Succession() {}

    /** Refuses to act in the epoch that is kept back. No producer has been given it, and none could be fenced out of it. */
    static void requireUsable(Transaction current) {
        if (current.owner().epoch() > LAST_EPOCH) {
            throw new Refusal(ErrorCode.INVALID_PRODUCER_EPOCH, "the producer id has no epochs left");
        }
    }

    /**
     * Returns the next state. If that is preparing to abort, the sender must ask again once the abort is complete.
     *
     * @param sender {@link Identity#NONE} for a new producer, which always wins. Any other has been fenced unless it is
     *     the owner or the former owner
     */
    static Transaction next(
            Transaction current, Identity sender, int timeoutMillis, Supplier<Identity> newProducer, long now) {
        boolean isNew = sender.equals(Identity.NONE);
        // Its epoch has been raised already: after a timeout, or at its own request, whose answer it did not get.
        boolean resumes = !isNew && sender.equals(current.formerOwner());
        if (!isNew && !resumes && !sender.equals(current.owner())) {
            throw new Refusal(ErrorCode.INVALID_PRODUCER_EPOCH, "another producer has taken this transactional id");
        }
        if (current.status().isPreparing()) {
            throw new Refusal(ErrorCode.CONCURRENT_TRANSACTIONS, "the last transaction is still being finished");
        }
        if (resumes && current.owner().epoch() <= LAST_EPOCH) {
            return current;
        }
        if (current.status() == Status.ONGOING) {
            return current.fenced(sender, now);
        }
        Identity owner = current.owner().epoch() < LAST_EPOCH ? current.owner().inNextEpoch() : newProducer.get();
        return Transaction.fresh(owner, sender, timeoutMillis, Math.max(now, current.updatedAt()));
    }
}
