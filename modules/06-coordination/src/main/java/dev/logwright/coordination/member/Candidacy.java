package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One session's standing for controller: it takes office when it has won, and gives way when it cannot do the work. */
final class Candidacy {
    private final ZooKeeper zooKeeper;
    private final LocalBroker broker;
    private final Consumer<RuntimeException> onFailure;
    /** The controller epoch in which this broker could not do the work, and which it must give up.  */
    private int failedEpoch;

    private boolean withdrawn;

    /** The last parameter hears why this broker has had to stop being the controller. */
    Candidacy(ZooKeeper zooKeeper, LocalBroker broker, Consumer<RuntimeException> onFailure) {
        this.zooKeeper = zooKeeper;
        this.broker = broker;
        this.onFailure = onFailure;
    }

    /** Finds out who the controller is, becoming it if nobody is, and tells the rest of the broker. */
    CompletableFuture<Void> stand(Credentials credentials) {
        return ControllerElection.run(
                        zooKeeper, credentials.brokerId(), broker.self().address())
                .thenCompose(node -> withdrawn ? completedFuture(null) : actOn(node, credentials));
    }

    void withdraw() {
        if (!withdrawn) {
            withdrawn = true;
            broker.office().vacate();
        }
    }

    private CompletableFuture<Void> actOn(Znode node, Credentials credentials) {
        ControllerClaim claim = Json.read(Layout.CONTROLLER, node.data(), ControllerClaim.class);
        if (!isOurs(node)) {
            broker.office().vacate();
        } else if (claim.epoch() == failedEpoch) {
            return stepDown();
        } else {
            broker.office().occupy(zooKeeper, claim, credentials, failure -> {
                broker.office().vacate();
                failedEpoch = claim.epoch();
                onFailure.accept(failure);
            });
        }
        broker.onContact().accept(new Contact(credentials, claim));
        return completedFuture(null);
    }

    /** Deletes the controller's znode if it is ours. Every election raises the epoch, so the check proves that it still is. */
    private CompletableFuture<Void> stepDown() {
        return ControllerElection.lastEpoch(zooKeeper).thenCompose(epoch -> {
            List<Op> steps = List.of(
                    new Op.Check(Layout.CONTROLLER_EPOCH, epoch), new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));
            return zooKeeper
                    .read(Layout.CONTROLLER)
                    .thenCompose(found ->
                            found.filter(this::isOurs).isPresent() ? zooKeeper.write(steps) : completedFuture(null));
        });
    }

    private boolean isOurs(Znode node) {
        return node.owner() == zooKeeper.sessionId();
    }
}
