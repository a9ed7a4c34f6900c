package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.COMPACTION_KEEPS_THE_LAST_WORD;

import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.trace.Event.Kind;

/** A replica that is away for longer than {@code delete.retention.ms} can bring a deleted key back. */
final class MissedTombstone extends Story {
    MissedTombstone() {
        super(
                "missed-tombstone",
                "Keep a tombstone until every replica has compacted past it.",
                COMPACTION_KEEPS_THE_LAST_WORD);
    }

    @Override
    String settings() {
        return "log.cleanup.policy=compact log.segment.bytes=14 log.cleaner.min.cleanable.ratio=0"
                + " log.cleaner.delete.retention.ms=1000";
    }

    @Override
    void tell(Stage stage) {
        SimulatedCluster cluster = stage.cluster;
        stage.say("The topic is compacted. Broker 3 copies a customer's address, and then goes down.");
        cluster.write(stage.orders, "customer", "an address");
        stage.three.stop();
        cluster.await("broker 3 to stop", () -> !stage.three.isAlive());

        stage.say("The customer is deleted. Compaction removes the address, and the tombstone's time runs out.");
        cluster.write(stage.orders, "customer", null);
        for (int i = 0; i < 3; i++) {
            cluster.write(stage.orders, "visits", Integer.toString(i));
            cluster.advance(2_000);
        }

        stage.say("Broker 3 returns with the address, copies whatever the leader still has, and takes over.");
        cluster.heal();
        stage.handOverTo(stage.three);
        cluster.trace()
                .add(
                        Kind.CLIENT,
                        "client",
                        stage.orders,
                        "reads " + cluster.read(stage.orders).values());
    }
}
