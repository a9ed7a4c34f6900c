package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.TRANSACTIONS_ARE_ALL_OR_NOTHING;
import static dev.logwright.simulator.world.PrivateApi.WRITE_MARKERS;

import dev.logwright.runtime.simulated.Hold;

/** A marker names a producer and no transaction, so it ends whichever is open when it arrives. */
final class LateMarker extends Story {
    LateMarker() {
        super(
                "late-marker",
                "A marker carries the time of its decision, and a leader appends none that is not newer than the last.",
                TRANSACTIONS_ARE_ALL_OR_NOTHING);
    }

    @Override
    void tell(Stage stage) {
        var clerk = new Clerk(stage);
        stage.say("The clerk commits. The marker is stuck in the network, so the coordinator sends it again.");
        clerk.write(stage.orders, null, "wanted");
        Hold firstCopy = stage.holdRequests(WRITE_MARKERS, stage.three);
        clerk.commit();
        stage.waitAMoment();
        firstCopy.catchNoMore();

        stage.say("In the middle of the clerk's next transaction, the first copy arrives. Then the clerk aborts.");
        clerk.write(stage.orders, null, "regretted");
        firstCopy.release();
        stage.waitAMoment();
        clerk.abort();
        clerk.showCommitted(stage.orders);
    }
}
