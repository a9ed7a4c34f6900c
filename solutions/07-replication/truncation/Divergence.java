package dev.logwright.replication;

import java.util.Optional;

/**
 * Finds where a follower's log stops agreeing with its leader's. Neither sees the other's log: the follower says how its
 * own ends, the leader answers, the follower cuts, and they repeat that until the leader has no objection.
 */
final class Divergence {
    private Divergence() {}

    /**
     * The leader's half. Returns nothing if the follower's log is sure to agree with the leader's: the leader has the
     * follower's last epoch, and has it at least as far. Otherwise returns the leader's latest epoch that is not above
     * the follower's, with its end.
     *
     * @param followersLast the epoch of the follower's last batch, and the follower's log end. The leader has that epoch
     *     or an earlier one
     */
    static Optional<EpochEnd> objection(EpochHistory leader, EpochEnd followersLast) {
        EpochEnd own = leader.endOf(followersLast.epoch()).orElseThrow();
        boolean agrees = own.epoch() == followersLast.epoch() && own.endOffset() >= followersLast.endOffset();
        return agrees ? Optional.empty() : Optional.of(own);
    }

    /**
     * The follower's half. Returns the offset from which it must cut its log: it keeps nothing of a later epoch than the
     * objection's, and nothing from the objection's end on. It keeps everything else, and the result is never below its
     * start offset.
     */
    static long cutFor(EpochHistory follower, EpochEnd objection) {
        long ownEnd = follower.endOf(objection.epoch()).map(EpochEnd::endOffset).orElse(follower.startOffset());
        return Math.max(follower.startOffset(), Math.min(ownEnd, objection.endOffset()));
    }
}
