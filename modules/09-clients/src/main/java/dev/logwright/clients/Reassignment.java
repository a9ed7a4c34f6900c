package dev.logwright.clients;

import dev.logwright.wire.message.ListPartitionReassignments;
import java.util.List;

/** A partition's move from some brokers to others. Brokers are named by their {@link Node#id}. */
public final class Reassignment {
    private final ListPartitionReassignments.PartitionResponse move;

    Reassignment(ListPartitionReassignments.PartitionResponse move) {
        this.move = move;
    }

    /** Returns all that hold the partition while it moves, those being added and removed among them. */
    public List<Integer> replicas() {
        return List.copyOf(move.replicas());
    }

    public List<Integer> addingReplicas() {
        return List.copyOf(move.addingReplicas());
    }

    public List<Integer> removingReplicas() {
        return List.copyOf(move.removingReplicas());
    }

    @Override
    public String toString() {
        return "replicas " + replicas() + ", adding " + addingReplicas() + ", removing " + removingReplicas();
    }
}
