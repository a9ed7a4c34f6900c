package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.THE_CLUSTER_RECOVERS;

import dev.logwright.simulator.world.SimulatedBroker;
import java.util.concurrent.atomic.AtomicBoolean;

/** Compaction replaces several files with others, and a file system can change only one name at a time. */
final class InterruptedSwap extends Story {
    /** More changes to the disk than it takes to write a replacement and put it in place. */
    private static final int STEPS = 20;

    InterruptedSwap() {
        super(
                "interrupted-swap",
                "One write decides that a compacted segment replaces the old ones, and recovery finishes the rest.",
                THE_CLUSTER_RECOVERS);
    }

    @Override
    String settings() {
        return "log.cleanup.policy=compact log.segment.bytes=14 log.cleaner.min.cleanable.ratio=0";
    }

    @Override
    void tell(Stage stage) {
        stage.say("Broker 3 is killed while it compacts: at the first step, then at the second, and so on.");
        for (int step = 0; step < STEPS; step++) {
            killWhileCompacting(stage.three, step);
            for (int i = 0; i < 3; i++) {
                stage.cluster.write(stage.orders, "key", step + "." + i);
            }
            stage.cluster.await("broker 3 to compact", () -> !stage.three.isAlive());
            stage.cluster.heal();
        }
    }

    private static void killWhileCompacting(SimulatedBroker broker, int step) {
        var begun = new AtomicBoolean();
        broker.disk().faults().failWhen((operation, file) -> {
            if (file.toString().endsWith(".swap") && !begun.getAndSet(true)) {
                broker.crashAfter(step, broker::kill);
            }
            return false;
        });
    }
}
