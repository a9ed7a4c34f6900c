package dev.logwright.simulator.random;

import dev.logwright.broker.partition.Partition;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.wire.message.ListOffsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A client with the worst of luck. It goes to whichever broker believes that it leads, deposed or not, and is there the
 * moment that a new leader takes over, when a real client would still be looking for it.
 */
final class Probing implements Workload {
    private static final int NEW_LEADER_MILLIS = 40;

    private final Scene scene;
    private final Caller caller;
    private final Records records;
    private int unanswered;

    Probing(Scene scene) {
        this.scene = scene;
        caller = new Caller(scene.world, "prober");
        records = new Records(scene, "prober");
        scene.repeat(() -> scene.dice.between(1, 400), () -> probe(scene.dice.pick(scene.partitions)));
        scene.world.decisions().observe((before, decision) -> {
            if (decision.leader() != before.leader() && scene.partitions.contains(decision.partition())) {
                scene.world.after(0, () -> probe(decision.partition()));
                scene.world.after(scene.dice.between(5, NEW_LEADER_MILLIS), () -> probe(decision.partition()));
            }
        });
    }

    @Override
    public boolean isIdle() {
        return unanswered == 0;
    }

    private void probe(TopicPartition partition) {
        for (SimulatedBroker broker : scene.world.brokers()) {
            Optional<Partition> replica = broker.replica(partition).filter(Partition::isLeading);
            if (replica.isPresent() && !scene.isOver()) {
                track(caller.findOffset(broker, partition, ListOffsets.LATEST));
                track(caller.produce(broker, partition, List.of(records.nextFor(partition))));
                track(caller.fetch(broker, partition, Math.max(0, replica.get().visibleEnd(false) - 1)));
            }
        }
    }

    private void track(CompletableFuture<?> call) {
        unanswered++;
        var unused = call.thenRun(() -> unanswered--);
    }
}
