package dev.logwright.clients.internal.consumer;

import java.util.Optional;

/** Decides where a consumer reads from when it has no position, or has one that the log no longer has. */
final class ResetRule {
    private final OffsetReset policy;

    ResetRule(OffsetReset policy) {
        this.policy = policy;
    }

    /** A partition has been assigned. It resumes from what its group has committed; the policy is for when it cannot. */
    Move whenAssigned(Optional<Position> committed) {
        return committed.isPresent() ? new Move.To(committed.get()) : whenOutOfRange();
    }

    /** The leader has said that the position is before the start of its log, or after the end. The policy decides. */
    Move whenOutOfRange() {
        return switch (policy) {
            case EARLIEST -> new Move.ToBeginning();
            case LATEST -> new Move.ToEnd();
            case NONE -> new Move.Stop();
        };
    }

    /**
     * The partition has a new leader, which has said where the position's epoch ends in its log. If the position is past
     * that end, records that were read have been cut off, and others may have their offsets. The consumer then goes back
     * to that end, epoch and all, or stops if the policy is {@code NONE}. Otherwise its position stays as it is.
     *
     * @param epochEnd the offset after the epoch's last record, and that epoch or the latest before it which the leader
     *     knows. The offset is -1 if the leader cannot say, which is no sign that anything was cut
     */
    Move whenLeaderChanged(Position position, Position epochEnd) {
        if (epochEnd.offset() < 0 || position.offset() <= epochEnd.offset()) {
            return new Move.To(position);
        }
        return policy == OffsetReset.NONE ? new Move.Stop() : new Move.To(epochEnd);
    }
}
