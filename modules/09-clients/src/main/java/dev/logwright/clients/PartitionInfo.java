package dev.logwright.clients;

import dev.logwright.wire.message.Metadata;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;

/** Which brokers hold one partition. Brokers are named by their {@link Node#id}. */
public final class PartitionInfo {
    private final Metadata.PartitionResponse partition;

    PartitionInfo(Metadata.PartitionResponse partition) {
        this.partition = partition;
    }

    static List<PartitionInfo> inOrder(List<Metadata.PartitionResponse> partitions) {
        return partitions.stream()
                .map(PartitionInfo::new)
                .sorted(Comparator.comparingInt(PartitionInfo::partition))
                .toList();
    }

    public int partition() {
        return partition.index();
    }

    /** Returns the broker that takes the partition's reads and writes, if one does. */
    public OptionalInt leader() {
        return partition.leaderId() < 0 ? OptionalInt.empty() : OptionalInt.of(partition.leaderId());
    }

    public List<Integer> replicas() {
        return List.copyOf(partition.replicas());
    }

    public List<Integer> inSyncReplicas() {
        return List.copyOf(partition.inSyncReplicas());
    }

    @Override
    public String toString() {
        return "partition " + partition() + " (leader " + (leader().isPresent() ? partition.leaderId() : "none")
                + ", replicas " + replicas() + ", in sync " + inSyncReplicas() + ")";
    }
}
