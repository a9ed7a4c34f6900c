package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.THE_CLUSTER_RECOVERS;

import dev.logwright.runtime.simulated.Hold;
import dev.logwright.simulator.world.World;
import dev.logwright.wire.message.Produce;

/** A batch that outlives its transaction opens another, which nobody will ever end: see KIP-890. */
final class LateProduce extends Story {
    LateProduce() {
        super(
                "late-produce",
                "Before a batch opens a transaction in a partition, the leader asks the coordinator whether there is one.",
                THE_CLUSTER_RECOVERS);
    }

    @Override
    void tell(Stage stage) {
        var clerk = new Clerk(stage);
        World world = stage.cluster.world();
        stage.say("The clerk's batch is stuck in the network. The clerk gives up, and its abort marker is written.");
        Hold batch = world.network().hold(world.calls().requests(Produce.API.key(), clerk.host));
        clerk.write(stage.orders, null, "late");
        clerk.abort();
        stage.waitAMoment();

        stage.say("Now the batch arrives. If it were appended, readers would wait there for a marker for ever.");
        batch.release();
        stage.waitAMoment();
        stage.write("next");
        clerk.showCommitted(stage.orders);
    }
}
