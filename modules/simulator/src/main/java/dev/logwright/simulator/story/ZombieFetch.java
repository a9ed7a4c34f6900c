package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.ELECTABLE_REPLICAS_ARE_COMPLETE;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;
import dev.logwright.runtime.simulated.Packet;
import java.util.function.Predicate;

/** A fetch is also an acknowledgement, and a late one can be false. Kafka has fenced fetches since KIP-320. */
final class ZombieFetch extends Story {
    ZombieFetch() {
        super(
                "zombie-fetch",
                "A fetch counts only in the leader epoch in which it was sent.",
                ELECTABLE_REPLICAS_ARE_COMPLETE);
    }

    @Override
    void tell(Stage stage) {
        stage.write("first");

        stage.say("Only broker 3 copies x. Its next fetch, which says that it has x, is stuck in the network.");
        Hold answers = stage.holdAnswers(REPLICA_FETCH, stage.one, stage.two);
        Predicate<Packet> threesFetches =
                stage.cluster.world().calls().requests(REPLICA_FETCH.key(), stage.three.host());
        Hold zombie = stage.cluster.world().network().hold(threesFetches.and(fetch -> stage.endOn(stage.three) == 2));
        stage.send(stage.one, "x");
        zombie.catchNoMore();

        stage.say("Broker 2 leads for a moment. It has no x, so broker 3 cuts x off.");
        stage.handOverTo(stage.two);
        stage.cluster.await("broker 3 to cut its log", () -> stage.endOn(stage.three) == 1);

        stage.say("Broker 1, which still has x, leads again, and broker 2 copies x from it.");
        Hold threesAnswers = stage.holdAnswers(REPLICA_FETCH, stage.three);
        stage.handOverTo(stage.one);
        answers.drop();
        stage.waitAMoment();

        stage.say("Now the old fetch arrives. What it says fits the leader's log, but is no longer true.");
        zombie.release();
        stage.waitAMoment();
        stage.askForTheEnd(stage.one);
        threesAnswers.release();
    }
}
