/**
 * A ZooKeeper ensemble in memory, that keeps ZooKeeper's promises and no others.
 *
 * <p>{@link dev.logwright.coordination.zookeeper.simulated.SimulatedZooKeeper} is the ensemble, and each node reaches it
 * over a {@link dev.logwright.coordination.zookeeper.simulated.ZooKeeperLink}, which a test can make misbehave. A session
 * has two halves. {@code ClientSession} lives on its node's loop, and so falls silent when the node is paused or killed.
 * {@code ServerSession} lives on the ensemble's. They talk over a {@code Line}, which can break, and which
 * {@code ClientLine} makes again. {@code Tree} holds the znodes.
 *
 * <p>The servers and their election are not modelled, only what a client can see of them: reads that lag, and outages.
 */
@NullMarked
package dev.logwright.coordination.zookeeper.simulated;

import org.jspecify.annotations.NullMarked;
