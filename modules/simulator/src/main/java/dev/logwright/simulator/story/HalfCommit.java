package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.TRANSACTIONS_ARE_ALL_OR_NOTHING;
import static dev.logwright.simulator.world.PrivateApi.WRITE_MARKERS;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Hold;

/** Two-phase commit blocks when its coordinator dies, unless the decision is kept where a successor will find it. */
final class HalfCommit extends Story {
    HalfCommit() {
        super(
                "half-commit",
                "A decision is replicated before any marker is written, and the next coordinator carries it out.",
                TRANSACTIONS_ARE_ALL_OR_NOTHING);
    }

    @Override
    void tell(Stage stage) {
        var clerk = new Clerk(stage);
        TopicPartition payments =
                stage.cluster.createPartition("payments", stage.three.id(), stage.two.id(), stage.one.id());
        stage.cluster.leader(payments);
        stage.say("One transaction holds an order and its payment. The coordinator itself leads payments-0.");
        clerk.write(stage.orders, null, "one book");
        clerk.write(payments, null, "pay 10");

        stage.say("The clerk commits. The coordinator marks the payment, and dies before it has marked the order.");
        Hold markers = stage.holdRequests(WRITE_MARKERS, stage.three);
        clerk.commit();
        clerk.showCommitted(payments);
        clerk.showCommitted(stage.orders);
        stage.three.kill();
        markers.drop();

        stage.say("Broker 2 takes over. The payment has been read, so there is only one way to end the transaction.");
        stage.awaitInSync(stage.one, stage.two);
        stage.cluster.advance(1_000);
        clerk.showCommitted(stage.orders);
    }
}
