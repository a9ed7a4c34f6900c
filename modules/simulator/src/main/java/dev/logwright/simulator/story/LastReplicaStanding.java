package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.NOTHING_IS_LOST;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;

/** The last replica in sync is not always the best one. Kafka has this rule for KRaft only: KIP-966. */
final class LastReplicaStanding extends Story {
    LastReplicaStanding() {
        super(
                "last-replica-standing",
                "Replicas dropped after commits have stopped stay electable, and one that crashed is not trusted.",
                NOTHING_IS_LOST);
    }

    @Override
    void tell(Stage stage) {
        stage.say("A record is committed. All three replicas have it, each in its page cache.");
        stage.write("first");

        stage.say("Both followers fall behind, so the leader is the last replica in the in-sync set.");
        Hold fetches = stage.holdAnswers(REPLICA_FETCH, stage.two, stage.three);
        stage.send(stage.one, "second");
        stage.awaitInSync(stage.one);

        stage.say("It loses power, and with it the committed record. Then it comes back. Who should lead?");
        stage.one.cutPowerAtWorst();
        fetches.drop();
        stage.cluster.start(stage.one);
        stage.write("third");
    }
}
