package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.NOTHING_IS_LOST;
import static dev.logwright.simulator.world.PrivateApi.POLL;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;

/** While a change to the in-sync set is under way, leader and controller disagree about it: see KIP-497. */
final class PendingExpansion extends Story {
    PendingExpansion() {
        super(
                "pending-expansion",
                "From the moment that a leader asks to add a follower, the high watermark waits for that follower.",
                NOTHING_IS_LOST);
    }

    @Override
    void tell(Stage stage) {
        Hold behind = stage.holdAnswers(REPLICA_FETCH, stage.two);
        stage.write("first");
        stage.awaitInSync(stage.one, stage.three);

        stage.say("Broker 2 catches up, and the controller adds it to the in-sync set. The leader does not hear so.");
        Hold news = stage.holdAnswers(POLL, stage.one);
        behind.release();
        stage.awaitInSync(stage.one, stage.two, stage.three);

        stage.say("Broker 2 stalls again. As far as the leader knows, it is not in sync. Must a write wait for it?");
        Hold stalled = stage.holdAnswers(REPLICA_FETCH, stage.two);
        stage.send(stage.one, "second");

        stage.say("The leader dies. As far as the controller knows, broker 2 has everything.");
        stage.one.kill();
        stage.awaitLeader(stage.two);
        news.drop();
        stalled.drop();
    }
}
