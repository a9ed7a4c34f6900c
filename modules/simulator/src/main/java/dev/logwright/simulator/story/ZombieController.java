package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.ONE_RULER_PER_EPOCH;

import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.wire.message.CreateTopics;
import java.util.List;

/** A controller cannot know that it is still the controller. Kafka has fenced its writes since KAFKA-6082. */
final class ZombieController extends Story {
    ZombieController() {
        super(
                "zombie-controller",
                "ZooKeeper itself checks, in each of a controller's writes, that there has been no election since.",
                ONE_RULER_PER_EPOCH);
    }

    @Override
    void tell(Stage stage) {
        SimulatedCluster cluster = stage.cluster;
        stage.write("first");

        stage.say("The controller is paused past the end of its session. Its writes will die with that session.");
        stage.controller.pause();
        SimulatedBroker second = cluster.controller();
        stage.controller.resume();
        cluster.heal();

        stage.say("But a controller can be deposed and keep its session. This one decides to make a topic, slowly.");
        second.zooKeeper().hold(Traffic.REQUESTS);
        var topic = new CreateTopics.TopicRequest("stale", 1, (short) 1, List.of(), List.of());
        var unused = cluster.caller().createTopic(second, topic);
        stage.waitAMoment();

        stage.say("An operator forces an election by deleting " + Layout.CONTROLLER + ".");
        cluster.world().zooKeeper().write(new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));
        cluster.controller();
        stage.waitAMoment();

        stage.say("The new controller has read all that there is. Now the old one's write reaches ZooKeeper.");
        second.zooKeeper().release(Traffic.REQUESTS);
        stage.waitAMoment();
        stage.write("second");
    }
}
