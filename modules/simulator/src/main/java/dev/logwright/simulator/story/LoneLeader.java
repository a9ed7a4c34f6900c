package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.NOTHING_IS_LOST;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;

/** A leader that is cut off shrinks the in-sync set to itself. Jepsen lost half its writes to Kafka this way in 2013. */
final class LoneLeader extends Story {
    LoneLeader() {
        super(
                "lone-leader",
                "Acknowledge nothing that too few replicas have, and elect no replica that may be behind.",
                NOTHING_IS_LOST);
    }

    @Override
    void tell(Stage stage) {
        stage.write("first");

        stage.say("Neither follower hears from the leader any more, and soon it is alone in the in-sync set.");
        Hold fetches = stage.holdAnswers(REPLICA_FETCH, stage.two, stage.three);
        stage.send(stage.one, "second");
        stage.awaitInSync(stage.one);
        stage.waitAMoment();

        stage.say("acks=all means all that are in sync, and that is now one machine. Should it say yes?");
        stage.send(stage.one, "third");

        stage.say("That machine dies, and a follower that has only the first record takes over.");
        stage.one.kill();
        stage.awaitLeader(stage.two);
        fetches.drop();
        stage.write("fourth");
    }
}
