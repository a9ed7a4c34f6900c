package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.NOTHING_IS_LOST;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;

/** A follower's high watermark is always a round behind its leader's. Kafka cut logs by it until KIP-101. */
final class HighWatermarkTruncation extends Story {
    HighWatermarkTruncation() {
        super(
                "high-watermark-truncation",
                "A follower cuts its log only where the leader's epochs differ, never at its own high watermark.",
                NOTHING_IS_LOST);
    }

    @Override
    void tell(Stage stage) {
        stage.say("A record is committed. The followers would learn that from their next fetch, but the leader dies.");
        stage.write("first");
        stage.one.kill();

        stage.say("Broker 3 has a new leader, and a record above its high watermark. Is it safest to cut that off?");
        Hold fetches = stage.holdRequests(REPLICA_FETCH, stage.three);
        stage.awaitLeader(stage.two);
        stage.waitAMoment();

        stage.say("It could always fetch the record again, unless the new leader dies too.");
        stage.two.kill();
        stage.awaitLeader(stage.three);
        fetches.drop();
    }
}
