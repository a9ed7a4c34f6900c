package dev.logwright.simulator.random;

import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.simulator.world.SimulatedBroker;
import java.util.List;
import java.util.Locale;

/** What happens to ZooKeeper, and on the way to it. Its data is never harmed. */
final class ZooKeeperFaults {
    static final List<Fault> ALL = List.of(
            ZooKeeperFaults::expire,
            ZooKeeperFaults::cut,
            ZooKeeperFaults::holdSomething,
            ZooKeeperFaults::loseReplies,
            ZooKeeperFaults::stop);

    private ZooKeeperFaults() {}

    static boolean expire(Storm storm, SimulatedBroker victim) {
        storm.note(victim.host(), "has its ZooKeeper session expired");
        victim.zooKeeper().expireSessions();
        return true;
    }

    private static boolean cut(Storm storm, SimulatedBroker victim) {
        storm.note(victim.host(), "is cut off from ZooKeeper");
        victim.zooKeeper().cut();
        storm.endAfterAWhile(() -> {
            storm.noteRepair(victim.host(), "reaches ZooKeeper again");
            victim.zooKeeper().restore();
        });
        return true;
    }

    static boolean holdSomething(Storm storm, SimulatedBroker victim) {
        hold(storm, storm.controllerOr(victim), storm.dice.oneOf(Traffic.values()));
        return true;
    }

    static void hold(Storm storm, SimulatedBroker broker, Traffic traffic) {
        String what = "has its ZooKeeper " + traffic.name().toLowerCase(Locale.ROOT);
        storm.note(broker.host(), what + " held up");
        broker.zooKeeper().hold(traffic);
        storm.endAfterAWhile(() -> {
            storm.noteRepair(broker.host(), what + " let through");
            broker.zooKeeper().release(traffic);
        });
    }

    static boolean loseReplies(Storm storm, SimulatedBroker victim) {
        SimulatedBroker broker = storm.controllerOr(victim);
        storm.note(broker.host(), "begins to lose ZooKeeper's replies to its writes");
        broker.zooKeeper().loseReplies(storm.dice.oneOf(0.3, 1.0));
        storm.endAfterAWhile(() -> broker.zooKeeper().loseReplies(0));
        return true;
    }

    private static boolean stop(Storm storm, SimulatedBroker victim) {
        storm.note("zookeeper", "goes down");
        storm.world.zooKeeper().stop();
        storm.endAfterAWhile(() -> {
            storm.noteRepair("zookeeper", "is back");
            storm.world.zooKeeper().start();
        });
        return true;
    }
}
