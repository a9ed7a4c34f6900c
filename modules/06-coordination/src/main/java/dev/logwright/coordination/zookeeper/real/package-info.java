/**
 * The real ZooKeeper: a client on Apache Curator, and a server to run in this process.
 *
 * <p>Curator's habit is to hide trouble. It retries a request whose answer was lost, and replaces an expired session
 * with a new one. Both would let a deposed controller carry on, so {@code Clients} turns them off, and the trouble reaches
 * the code that knows what it means. ZooKeeper calls back on threads of its own; everything is handed to the loop.
 *
 * <p>For the client, start with {@code CuratorSession}, which leaves the work to {@code Reads}, {@code MultiWrite} and
 * {@code Watches}. {@code CuratorConnector} and {@code Opening} get it a session. For the server, start with {@code
 * RunningZooKeeper}.
 *
 * <p>Kafka used ZooKeeper's client directly, with blocking calls on the controller's thread, and retried.
 */
@NullMarked
package dev.logwright.coordination.zookeeper.real;

import org.jspecify.annotations.NullMarked;
