package dev.logwright.broker.partition;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.Log;
import java.util.List;

/** The five places where replication and transactions change how a partition behaves. */
public record PartitionRules(
        HighWatermark highWatermark,
        AppendGate gate,
        List<DerivedState> derived,
        ReadView readView,
        CleanerPolicy cleanerPolicy) {

    /** Gives each log its rules, once it is open. */
    public interface Factory {
        PartitionRules rulesFor(TopicPartition partition, Log log);
    }

    /** The rules of a broker that is alone, and has no transactions. */
    public static PartitionRules standalone(Log log) {
        HighWatermark highWatermark = HighWatermark.ofLoneLeader(log.endOffset());
        return new PartitionRules(
                highWatermark, AppendGate.OPEN, List.of(), ReadView.NO_TRANSACTIONS, highWatermark::offset);
    }
}
