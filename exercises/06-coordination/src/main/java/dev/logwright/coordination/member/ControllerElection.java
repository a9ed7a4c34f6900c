package dev.logwright.coordination.member;

import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.ControllerEpoch;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.UnreadableZnodeException;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.runtime.Address;
import java.util.concurrent.CompletableFuture;

/** The race for {@code Layout.CONTROLLER}. The first broker to make that znode is the controller until its session ends. */
final class ControllerElection {
    private ControllerElection() {}

    /**
     * Gives the controller's znode, after making it for this broker if there is none. Its owner tells who has won.
     *
     * <p>The znode is ephemeral, and holds a {@link ControllerClaim}. The same write updates {@code
     * Layout.CONTROLLER_EPOCH} with a {@link ControllerEpoch}, and the epoch in both must be the version that this gives
     * that znode. Losing a race is no failure, even to a winner that has gone again. Any other trouble with ZooKeeper
     * fails the future.
     */
    static CompletableFuture<Znode> run(ZooKeeper zooKeeper, int brokerId, Address address) {
        throw new UnsupportedOperationException("not written yet: ControllerElection.run");
    }

    // Add your own private fields and helper methods here.

    /** Gives the epoch of the last controller to be elected, which is 0 in a new cluster. */
    static CompletableFuture<Integer> lastEpoch(ZooKeeper zooKeeper) {
        return zooKeeper
                .read(Layout.CONTROLLER_EPOCH)
                .thenApply(found -> found.orElseThrow(
                                () -> new UnreadableZnodeException(Layout.CONTROLLER_EPOCH, "is missing"))
                        .version());
    }
}
