/**
 * Copies topics from a source cluster to a target cluster: a consumer whose records go to a producer. Each record keeps
 * its partition, key, value, headers and timestamp. Its offset is the target's own.
 *
 * <p>A <em>checkpoint</em> says where to resume one partition. It never passes a record that the target has not
 * acknowledged, so a crash repeats records and loses none. Whatever cannot be copied stops the mirror.
 *
 * <p>Start at {@code Mirror}, which is the loop. {@code Discovery} decides which partitions to copy and from where, and
 * {@code Reading} hands their records to {@code Writing}. Both tell each partition's {@code PartitionCopy}, whose {@code
 * MirrorProgress} says where its checkpoint may be.
 *
 * <p>Kafka's first MirrorMaker committed to a group in the source. As in its second, checkpoints here are kept in the
 * target, so the source is only read. Unlike the second, topics keep their names and groups' offsets are not translated.
 */
@NullMarked
package dev.logwright.clients.mirror;

import org.jspecify.annotations.NullMarked;
