package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.ELECTABLE_REPLICAS_ARE_COMPLETE;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;
import static dev.logwright.simulator.world.PrivateApi.REPORT;

import dev.logwright.runtime.simulated.Hold;

/** What a leader knew of a follower is void once that follower restarts. Kafka has this rule for KRaft only: KIP-903. */
final class StaleExpansion extends Story {
    StaleExpansion() {
        super(
                "stale-expansion",
                "A follower joins the in-sync set only in the broker epoch in which it caught up.",
                ELECTABLE_REPLICAS_ARE_COMPLETE);
    }

    @Override
    void tell(Stage stage) {
        Hold behind = stage.holdAnswers(REPLICA_FETCH, stage.two);
        stage.write("first");
        stage.awaitInSync(stage.one, stage.three);

        stage.say("Broker 2 catches up, and the leader asks to add it to the in-sync set. The request is delayed.");
        Hold request = stage.holdRequests(REPORT, stage.one);
        behind.release();
        stage.cluster.await("the leader to ask", () -> !request.caught().isEmpty());

        stage.say("Meanwhile broker 2's disk dies, and it comes back with an empty one.");
        stage.two.replaceDisk();
        Hold fetches = stage.holdRequests(REPLICA_FETCH, stage.two);
        stage.cluster.start(stage.two);

        stage.say("The request arrives. Broker 2 is running, and its leader vouches for it.");
        request.release();
        stage.waitAMoment();
        fetches.release();
    }
}
