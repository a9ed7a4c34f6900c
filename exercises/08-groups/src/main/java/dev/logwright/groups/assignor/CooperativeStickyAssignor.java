package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Balances the group while leaving partitions where they are, so that most members never stop reading.
 *
 * <p>Owners go on reading during a cooperative rebalance. So a partition that must move goes to nobody at first: its
 * owner finds it missing, gives it up and joins again, and that second round hands it to its new owner.
 *
 * <p>If all subscriptions are equal, the members differ by at most one partition after the second round, and no balanced
 * assignment would have taken fewer partitions from their owners. If not, further rounds may be needed.
 */
final class CooperativeStickyAssignor implements Assignor {
    @Override
    public Map<String, List<TopicPartition>> assign(
            List<Assignee> members, SortedMap<String, Integer> partitionCounts) {
        throw new UnsupportedOperationException("not written yet: CooperativeStickyAssignor.assign");
    }

    // Add your own private fields and helper methods here.
}
