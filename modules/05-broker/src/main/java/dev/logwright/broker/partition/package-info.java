/**
 * The partitions that this broker holds. A {@link dev.logwright.broker.partition.Partition} is a log, plus what clients
 * may do with it: only its leader is written to, and only what is below its <em>high watermark</em> is read.
 *
 * <p>A request that cannot be answered yet waits in the {@code Purgatory}, which is Kafka's word for it too. {@link
 * dev.logwright.broker.partition.Partitions} is what Kafka calls the replica manager.
 *
 * <p>Start with {@code Partition.append}. The interfaces in {@code PartitionRules} are where chapters 7 and 10 come in,
 * and can wait until then.
 */
@NullMarked
package dev.logwright.broker.partition;

import org.jspecify.annotations.NullMarked;
