package dev.logwright.simulator.random;

import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What an operator does to a cluster that seems unwell. Unlike a death, it deposes a broker that is still at work. */
final class Meddling {
    static final List<Fault> ALL = List.of(Meddling::forceElection, Meddling::passLeadershipAround);

    private Meddling() {}

    /** The controller does seem stuck, more often than not, because its requests to ZooKeeper are. */
    static boolean forceElection(Storm storm, SimulatedBroker victim) {
        SimulatedBroker stuck = storm.controllerOr(victim);
        ZooKeeperFaults.hold(storm, stuck, Traffic.REQUESTS);
        storm.after(storm.dice.between(1, 1_500), () -> {
            if (storm.world.decisions().controller().isPresent()) {
                storm.note("zookeeper", "has " + Layout.CONTROLLER + " deleted by an operator");
                storm.world.zooKeeper().write(new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));
            }
        });
        return true;
    }

    /** Every partition gets a new preferred leader several times, sooner than its followers may have settled. */
    static boolean passLeadershipAround(Storm storm, SimulatedBroker victim) {
        int delay = 0;
        for (int round = storm.dice.between(1, 4); round > 0; round--) {
            storm.after(delay, () -> rotateReplicas(storm));
            storm.after(delay + 30, () -> {
                var unused = storm.operator.electPreferredLeaders(storm.controllerOr(victim));
            });
            delay += storm.dice.spread(50, 500);
        }
        // No machine has failed, so this does not count.
        return false;
    }

    private static void rotateReplicas(Storm storm) {
        storm.note("operator", "passes the leadership of every partition on");
        for (Decision decision : storm.world.decisions().all()) {
            if (!decision.moving() && storm.scene.partitions.contains(decision.partition())) {
                List<Integer> replicas = new ArrayList<>(decision.replicas());
                Collections.rotate(replicas, storm.dice.between(1, 2));
                var unused = storm.operator.reassign(
                        storm.controllerOr(storm.scene.anyBroker()), decision.partition(), replicas);
            }
        }
    }
}
