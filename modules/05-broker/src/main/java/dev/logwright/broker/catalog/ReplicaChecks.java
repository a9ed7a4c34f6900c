package dev.logwright.broker.catalog;

import dev.logwright.broker.Refusal;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.TreeSet;

/** Judges what a client asks for a partition's replicas. Each method returns, or throws a {@link Refusal}. */
final class ReplicaChecks {
    private ReplicaChecks() {}

    static void replicationFactor(int wanted, Brokers brokers) {
        int running = brokers.running();
        if (wanted < 1 || wanted > running) {
            throw new Refusal(
                    ErrorCode.INVALID_REPLICATION_FACTOR,
                    "the replication factor cannot be " + wanted + ": each replica needs a broker of its own, and "
                            + running + (running == 1 ? " is" : " are") + " running");
        }
    }

    static void assignments(List<List<Integer>> assignments, int count, int replicationFactor, Brokers brokers) {
        if (assignments.size() != count) {
            throw badAssignment(count + " new partitions need as many lists of replicas, not " + assignments.size());
        }
        for (List<Integer> replicas : assignments) {
            replicas(replicas, brokers);
            if (replicas.size() != replicationFactor) {
                throw badAssignment("every partition needs as many replicas as the first, which has "
                        + replicationFactor + ", unlike " + replicas);
            }
        }
    }

    static void reassignment(Change.Reassign reassign, Topic topic, Brokers brokers) {
        Placement placement = partition(topic, reassign.partition());
        if (reassign.replicas() != null) {
            replicas(reassign.replicas(), brokers);
        } else if (placement.move().equals(Placement.Move.NONE)) {
            throw new Refusal(ErrorCode.NO_REASSIGNMENT_IN_PROGRESS, "the partition is not being moved");
        }
    }

    static void election(Change.Elect elect, Topic topic) {
        Placement placement = partition(topic, elect.partition());
        int preferred = placement.replicas().get(0);
        if (elect.unclean() ? placement.leader() != Placement.NO_LEADER : placement.leader() == preferred) {
            throw new Refusal(ErrorCode.ELECTION_NOT_NEEDED, "broker " + placement.leader() + " leads it already");
        }
        if (elect.unclean() && placement.offlineReplicas().containsAll(placement.replicas())) {
            throw new Refusal(
                    ErrorCode.ELIGIBLE_LEADERS_NOT_AVAILABLE,
                    "all its replicas are offline: " + placement.offlineReplicas());
        }
        boolean fit = placement.inSyncReplicas().contains(preferred)
                && !placement.offlineReplicas().contains(preferred);
        if (!elect.unclean() && !fit) {
            throw new Refusal(
                    ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE,
                    "its first replica, on broker " + preferred + ", is offline or not in sync");
        }
    }

    private static void replicas(List<Integer> replicas, Brokers brokers) {
        if (replicas.isEmpty()) {
            throw badAssignment("a partition needs at least one replica");
        }
        List<Integer> known = brokers.known();
        var seen = new TreeSet<Integer>();
        for (int broker : replicas) {
            if (!known.contains(broker)) {
                throw badAssignment("there is no broker " + broker + ", only " + known);
            }
            if (!seen.add(broker)) {
                throw badAssignment("broker " + broker + " is named twice for one partition");
            }
        }
    }

    private static Placement partition(Topic topic, int index) {
        if (index < 0 || index >= topic.partitions().size()) {
            throw new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, topic.name() + " has no partition " + index);
        }
        return topic.partitions().get(index);
    }

    private static Refusal badAssignment(String reason) {
        return new Refusal(ErrorCode.INVALID_REPLICA_ASSIGNMENT, reason);
    }
}
