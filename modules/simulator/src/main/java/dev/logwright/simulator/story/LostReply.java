package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.THE_CLUSTER_RECOVERS;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.runtime.simulated.Hold;

/** A lost connection does not say whether a write was made. */
final class LostReply extends Story {
    LostReply() {
        super(
                "lost-reply",
                "When a retried write conflicts, read the znode: the conflict may be with your own first attempt.",
                THE_CLUSTER_RECOVERS);
    }

    @Override
    void tell(Stage stage) {
        stage.write("first");

        stage.say("The controller drops a slow follower. ZooKeeper makes the write, but the reply is lost.");
        String state = Layout.state(stage.orders);
        stage.controller
                .zooKeeper()
                .loseNextReplyTo(ops -> ops.stream().map(Op::path).anyMatch(state::equals));
        Hold fetches = stage.holdAnswers(REPLICA_FETCH, stage.three);
        stage.send(stage.one, "second");
        stage.awaitInSync(stage.one, stage.two);

        stage.say("It tries again, and is told that the znode is no longer at the version that it knows.");
        stage.cluster.advance(1_000);

        stage.say("The follower catches up. Adding it again takes another write, at the right version.");
        fetches.release();
    }
}
