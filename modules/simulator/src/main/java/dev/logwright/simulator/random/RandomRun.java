package dev.logwright.simulator.random;

import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.World;
import java.util.ArrayList;
import java.util.List;

/** One seed's run: clients work through a storm of faults, which then ends, and everything is read back. */
public final class RandomRun {
    public static final int FEWEST_RECORDS = 1_000;
    public static final int FEWEST_FAULTS = 5;

    private static final long SHORTEST_STORM_MILLIS = 12_000;
    private static final long LONGEST_STORM_MILLIS = 600_000;
    private static final long LOOK_EVERY_MILLIS = 500;
    private static final long WIND_DOWN_MILLIS = 15_000;

    private RandomRun() {}

    /** Fills an empty cluster and puts it through its run. Returns how many faults struck. */
    public static int play(SimulatedCluster cluster) {
        var scene = new Scene(cluster);
        List<Workload> workloads = new ArrayList<>(List.of(
                Producing.idempotent(scene, "producer1"),
                Producing.plain(scene, "producer2", scene.dice.oneOf("all", "all", "1", "0")),
                new Retrying(scene, 1),
                new Retrying(scene, 2),
                new Consuming(scene),
                new Grouping(scene),
                new Probing(scene),
                new Administering(scene)));
        // An unclean election can lose a marker, and then its transaction stays open for good.
        if (scene.durability != Durability.NONE) {
            workloads.addAll(List.of(
                    new Transacting(scene, "teller"), new Transacting(scene, "cashier"), new ReadingCommitted(scene)));
        }
        var storm = new Storm(scene);
        rideOut(storm, scene);
        scene.end();
        cluster.world().runUntil(storm::hasBlownOver, WIND_DOWN_MILLIS);
        cluster.world().heal();
        cluster.await(
                "the clients' last requests to end", () -> workloads.stream().allMatch(Workload::isIdle));
        cluster.checks().awaitRecovery();
        workloads.forEach(Workload::finish);
        cluster.verify();
        return storm.faultsSoFar();
    }

    /** A run in which little happened would pass, and prove nothing. */
    private static void rideOut(Storm storm, Scene scene) {
        SimulatedCluster cluster = scene.cluster;
        World world = cluster.world();
        long start = world.now();
        while (world.now() - start < SHORTEST_STORM_MILLIS
                || storm.faultsSoFar() < FEWEST_FAULTS
                || cluster.checks().acknowledgedRecords() < FEWEST_RECORDS) {
            if (world.now() - start > LONGEST_STORM_MILLIS) {
                scene.end();
                world.runUntil(storm::hasBlownOver, WIND_DOWN_MILLIS);
                world.heal();
                cluster.checks().awaitRecovery();
                throw world.fatal(
                        Invariant.THE_SCRIPT_GOES_ON,
                        "After " + LONGEST_STORM_MILLIS / 1000 + " s there had been only " + storm.faultsSoFar()
                                + " faults and " + cluster.checks().acknowledgedRecords() + " acknowledged records");
            }
            cluster.advance(LOOK_EVERY_MILLIS);
        }
    }
}
