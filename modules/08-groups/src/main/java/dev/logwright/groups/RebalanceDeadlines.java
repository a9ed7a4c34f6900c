package dev.logwright.groups;

import dev.logwright.runtime.Clock;
import java.util.List;
import java.util.Set;

/** Says when each of a rebalance's two steps, joining and syncing, ends. Times are from the monotonic clock. */
final class RebalanceDeadlines {
    private final Clock clock;
    private final GroupSettings settings;

    /** The time from which the present step's timeout counts. */
    private long timedFrom;

    private long joinNotBefore;
    private boolean groupWasEmpty;

    RebalanceDeadlines(Clock clock, GroupSettings settings) {
        this.clock = clock;
        this.settings = settings;
    }

    void beginJoining(boolean groupIsEmpty) {
        groupWasEmpty = groupIsEmpty;
        timedFrom = clock.monotonicMillis();
        joinNotBefore = timedFrom;
    }

    /** Consumers tend to start together, and one rebalance is cheaper than one for each. So a new group waits for more. */
    void newcomerJoined() {
        if (groupWasEmpty) {
            joinNotBefore = clock.monotonicMillis() + settings.get(GroupSettings.INITIAL_DELAY_MS);
        }
    }

    /** Gives the members another whole rebalance timeout in which to join, counted from {@code time}. */
    void extendJoiningFrom(long time) {
        timedFrom = time;
    }

    /** With no members there is nobody to wait for, and the time is already up. */
    long joiningEndsAt(List<Member> members, Set<String> joined) {
        return members.isEmpty() ? timedFrom : Rebalance.joinEndsAt(members, joined, timedFrom, joinNotBefore);
    }

    void beginSyncing() {
        timedFrom = clock.monotonicMillis();
    }

    /** Everyone is waiting for the leader's assignment, so it is the leader's timeout that counts. */
    long syncingEndsAt(Member leader) {
        return timedFrom + leader.rebalanceTimeoutMs();
    }
}
