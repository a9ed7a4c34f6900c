package dev.logwright.broker.partition;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.Log;
import java.util.List;
import java.util.UUID;

/**
 * The places where replication, idempotence and transactions change how a partition behaves. One object may fill
 * several of them.
 *
 * @param gate is asked before each append
 * @param derived are told of each append, and rebuilt when the log is opened
 * @param cleanerPolicy how far compaction may go, before {@code producers} has had its say
 */
public record PartitionRules(
        Replication replication,
        AppendGate gate,
        ProducerMemory producers,
        List<DerivedState> derived,
        CleanerPolicy cleanerPolicy) {

    /** Gives each log its rules, once it is open. */
    public interface Factory {
        PartitionRules rulesFor(TopicPartition partition, UUID topicId, Log log, Waits waits);
    }

    /** The rules of a broker that is alone. */
    public static PartitionRules standalone(Log log, ProducerMemory producers) {
        Replication alone = Replication.none(log.endOffset());
        return new PartitionRules(alone, producers, producers, List.of(producers), alone::highWatermark);
    }
}
