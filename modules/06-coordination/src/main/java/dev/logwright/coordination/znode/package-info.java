/**
 * What a cluster keeps in ZooKeeper: where ({@link dev.logwright.coordination.znode.Layout}), in what form ({@link
 * dev.logwright.coordination.znode.Json}), and one record for each kind of znode.
 *
 * <p>The paths are Kafka's where Kafka has one, but the contents are not, and neither can take over the other's cluster.
 * A topic's znode says where its replicas should be, and each partition's says where they are. A reassignment is the
 * difference, so every decision about a partition is one write to one znode.
 */
@NullMarked
package dev.logwright.coordination.znode;

import org.jspecify.annotations.NullMarked;
