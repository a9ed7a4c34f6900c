package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.LOGS_MATCH;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;

/** Two quick changes of leader leave two logs of one length that differ. Kafka closed this gap in KIP-279. */
final class DoubleFailOver extends Story {
    DoubleFailOver() {
        super(
                "double-fail-over",
                "A leader that lacks a follower's last epoch answers with the one before it, and they compare again.",
                LOGS_MATCH);
    }

    @Override
    void tell(Stage stage) {
        stage.write("first");
        Hold fetches = stage.holdAnswers(REPLICA_FETCH, stage.one, stage.two, stage.three);

        stage.say("Broker 1 appends x at offset 1, and is replaced before anyone has copied it.");
        stage.send(stage.one, "x");
        stage.handOverTo(stage.two);

        stage.say("Broker 2 appends y at the same offset, in a later epoch, and nobody copies that either.");
        stage.send(stage.two, "y");

        stage.say("Broker 1 leads again. It still has x, and has never seen broker 2's epoch.");
        stage.handOverTo(stage.one);
        stage.waitAMoment();

        stage.say("The two logs are equally long. Only the epochs can tell broker 2 that y must go.");
        fetches.drop();
        stage.awaitCommitted(stage.one, 2);
        stage.write("z");
    }
}
