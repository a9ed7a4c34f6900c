/**
 * The requests with which an operator looks after a cluster: electing leaders, moving partitions, and seeing how large
 * the replicas are.
 *
 * <p>They decide nothing. Each change goes to the {@link dev.logwright.broker.catalog.Catalog}, so any broker can take it,
 * and so can a broker that is alone. Under Kafka on ZooKeeper, only the controller could.
 */
@NullMarked
package dev.logwright.coordination.admin;

import org.jspecify.annotations.NullMarked;
