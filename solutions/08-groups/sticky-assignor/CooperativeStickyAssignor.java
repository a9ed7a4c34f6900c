package dev.logwright.groups.assignor;

import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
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
        var owners = new LinkedHashMap<TopicPartition, Assignee>();
        var shares = new ArrayList<Share>();
        for (Assignee member : members) {
            member.owned().forEach(partition -> owners.put(partition, member));
            shares.add(new Share(member, new ArrayList<>()));
        }

        // Members keep what they own and still want. The rest goes to the smallest shares, which are then levelled.
        var unplaced = new ArrayList<TopicPartition>();
        partitionCounts.forEach((topic, count) -> {
            for (int index = 0; index < count; index++) {
                var partition = new TopicPartition(topic, index);
                shares.stream()
                        .filter(share -> share.member().equals(owners.get(partition)) && share.wants(partition))
                        .findFirst()
                        .ifPresentOrElse(share -> share.partitions().add(partition), () -> unplaced.add(partition));
            }
        });
        for (TopicPartition partition : unplaced) {
            shares.stream()
                    .filter(share -> share.wants(partition))
                    .min(Comparator.comparingInt(Share::size))
                    .ifPresent(share -> share.partitions().add(partition));
        }
        boolean moved = true;
        while (moved) {
            moved = moveOne(shares);
        }

        // A partition that has another owner is left out: that one is still reading it.
        var result = new LinkedHashMap<String, List<TopicPartition>>();
        for (Share share : shares) {
            Assignee member = share.member();
            List<TopicPartition> safe = share.partitions().stream()
                    .filter(partition -> owners.getOrDefault(partition, member).equals(member))
                    .toList();
            result.put(member.id(), safe);
        }
        return result;
    }

    /** What a member is to have in the end. What it owns already comes first. */
    private record Share(Assignee member, List<TopicPartition> partitions) {
        boolean wants(TopicPartition partition) {
            return member.topics().contains(partition.topic());
        }

        int size() {
            return partitions.size();
        }
    }

    /** Moves a partition from the largest share to the smallest that it can, if that brings the two closer. */
    private static boolean moveOne(List<Share> shares) {
        List<Share> bySize =
                shares.stream().sorted(Comparator.comparingInt(Share::size)).toList();
        for (int large = bySize.size() - 1; large > 0; large--) {
            Share giver = bySize.get(large);
            for (int small = 0; bySize.get(small).size() + 1 < giver.size(); small++) {
                Share taker = bySize.get(small);
                // From the back, since passing on a partition that the giver has only just got disturbs nobody.
                for (int i = giver.size() - 1; i >= 0; i--) {
                    if (taker.wants(giver.partitions().get(i))) {
                        taker.partitions().add(giver.partitions().remove(i));
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
