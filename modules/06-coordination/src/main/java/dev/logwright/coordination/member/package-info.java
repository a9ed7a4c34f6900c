/**
 * A broker as a member of a cluster. {@link dev.logwright.coordination.member.ClusterCatalog} is the way in.
 *
 * <p>Toward ZooKeeper, a broker keeps a session ({@code Presence}) in which it checks that this is its cluster ({@code
 * Joining}), registers ({@code BrokerRegistration}) and stands for controller ({@code ControllerElection}). It reads
 * nothing else there.
 *
 * <p>Toward the controller, it pulls each new state ({@code Poller}, {@code ClusterView}), repeats its news ({@code
 * Reporter}) and passes on its clients' changes ({@code Forwarder}). While ZooKeeper or the controller is away it goes on
 * serving by the last state that it saw. That is safe, because a leader that has been replaced cannot commit anything.
 *
 * <p>Unlike Kafka on ZooKeeper, a broker that finds its id taken waits for a moment, since the holder is most often its
 * own dead predecessor, and it says when it registers whether its last shutdown was clean ({@code Incarnation}).
 */
@NullMarked
package dev.logwright.coordination.member;

import org.jspecify.annotations.NullMarked;
