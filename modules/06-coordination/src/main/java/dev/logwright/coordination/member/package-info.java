/**
 * A broker as a member of a cluster. {@link dev.logwright.coordination.member.ClusterCatalog} is the way in.
 *
 * <p>Toward ZooKeeper, a broker keeps one {@code Session} after another ({@code Presence}). In each it checks that this
 * is its cluster ({@code Joining}), registers ({@code BrokerRegistration}) and stands for controller ({@code
 * Candidacy}, {@code ControllerElection}). It reads nothing else there. A winner's {@code Office} holds the controller.
 *
 * <p>Toward the controller, it pulls each new state ({@code Poller}, {@code ClusterView}), repeats its news ({@code
 * Reporter}) and passes on its clients' changes ({@code Forwarder}). While ZooKeeper or the controller is away it goes on
 * serving by the last state that it saw. That is safe, because a leader that has been replaced cannot commit anything.
 *
 * <p>{@code Leftovers} removes the logs that were deleted or moved while the broker was down, and {@code PlanVersions}
 * guards against a ZooKeeper that was restored from an older backup. Both can wait for a second reading.
 *
 * <p>Unlike Kafka on ZooKeeper, a broker that finds its id taken waits for a moment, since the holder is most often its
 * own dead predecessor, and it says when it registers whether its last shutdown was clean ({@code Incarnation}).
 */
@NullMarked
package dev.logwright.coordination.member;

import org.jspecify.annotations.NullMarked;
