package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.ELECTABLE_REPLICAS_ARE_COMPLETE;
import static dev.logwright.simulator.trace.Invariant.READERS_MOVE_FORWARD;
import static dev.logwright.simulator.world.PrivateApi.POLL;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;
import java.util.List;

/** A new leader begins with the high watermark that it had as a follower: see KAFKA-7128 and KIP-207. */
final class LaggingHighWatermark extends Story {
    LaggingHighWatermark() {
        super(
                "lagging-high-watermark",
                "A new leader treats all that it inherited as perhaps committed, whatever its high watermark says.",
                READERS_MOVE_FORWARD,
                ELECTABLE_REPLICAS_ARE_COMPLETE);
    }

    @Override
    void tell(Stage stage) {
        stage.write("first");
        stage.waitAMoment();

        stage.say("Broker 3 misses the second record. Broker 2 copies it, but does not hear when it is committed.");
        Hold threesAnswers = stage.holdAnswers(REPLICA_FETCH, stage.three);
        stage.send(stage.one, "second");
        Hold answers = stage.holdAnswers(REPLICA_FETCH, stage.one, stage.two);
        stage.awaitInSync(stage.one, stage.two);
        stage.waitAMoment();
        stage.askForTheEnd(stage.one);

        stage.say("Broker 2 takes over, with a high watermark of 1 although 2 records are committed.");
        Hold onesFetches = stage.holdRequests(REPLICA_FETCH, stage.one);
        // A fetch that reached broker 2 before it knew that it leads would not count.
        Hold threesNews = stage.holdAnswers(POLL, stage.three);
        stage.handOverTo(stage.two);
        stage.askForTheEnd(stage.two);

        stage.say("Broker 3 fetches from offset 1. It has reached that high watermark. May it join the in-sync set?");
        threesNews.release();
        stage.waitAMoment();
        List.of(threesAnswers, answers, onesFetches).forEach(Hold::release);
    }
}
