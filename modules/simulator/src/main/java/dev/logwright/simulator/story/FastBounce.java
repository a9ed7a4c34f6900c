package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.THE_CLUSTER_RECOVERS;

import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.simulator.world.Decisions;

/** A broker can die and return between two of the controller's looks. Kafka added broker epochs for this in KIP-380. */
final class FastBounce extends Story {
    FastBounce() {
        super(
                "fast-bounce",
                "A broker is known by its registration and not just its id, so a restart always counts as a death.",
                THE_CLUSTER_RECOVERS);
    }

    @Override
    void tell(Stage stage) {
        stage.write("first");

        stage.say(
                "The leader is killed and restarts at once. Its old znode is still there, and it must wait that out.");
        stage.controller.zooKeeper().hold(Traffic.EVENTS);
        stage.one.kill();
        stage.one.start();
        Decisions zooKeeper = stage.cluster.world().decisions();
        stage.cluster.await("the old session to expire", () -> !zooKeeper.isRegistered(stage.one.id()));
        stage.cluster.await("broker 1 to register", () -> zooKeeper.isRegistered(stage.one.id()));
        stage.waitAMoment();

        stage.say("The controller hears of it late. It lists the brokers, and finds the same four as before.");
        stage.controller.zooKeeper().release(Traffic.EVENTS);
        stage.waitAMoment();
    }
}
