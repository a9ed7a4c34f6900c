package dev.logwright.simulator.random;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.Content;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * An idempotent producer that never gives up. It has up to five batches in flight, on connections of their own so that they
 * overtake each other, and now and then overlooks an acknowledgement and sends that batch again much later.
 */
final class Retrying implements Workload {
    private static final int WINDOW = 5;

    private final Scene scene;
    private final Caller caller;
    private final Records records;
    private final TopicPartition partition;
    private final long producerId;
    private final NavigableMap<Integer, Content> unacknowledged = new TreeMap<>();
    private int nextSequence;

    Retrying(Scene scene, long producerId) {
        this.scene = scene;
        this.producerId = producerId;
        caller = new Caller(scene.world, "retrier" + producerId);
        records = new Records(scene, "retrier" + producerId);
        partition = scene.dice.pick(scene.partitions);
        scene.repeat(() -> scene.dice.between(1, 300), this::sendNext);
    }

    /** Once records may be lost, a leader may be waiting for a number that was acknowledged long ago. */
    @Override
    public boolean isIdle() {
        return unacknowledged.isEmpty() || scene.durability == Durability.NONE;
    }

    private void sendNext() {
        int oldest = unacknowledged.isEmpty() ? nextSequence : unacknowledged.firstKey();
        // A broker takes any number from a stranger, so the first batch must not be overtaken.
        if (nextSequence - oldest < (oldest == 0 ? 1 : WINDOW)) {
            unacknowledged.put(nextSequence, records.nextFor(partition));
            send(nextSequence++);
        }
    }

    private void send(int sequence) {
        Content record = unacknowledged.get(sequence);
        var leader = scene.world.decisions().leaderOf(partition).map(scene.world::broker);
        if (record == null || (scene.isOver() && isIdle())) {
            return;
        }
        if (leader.isEmpty()) {
            scene.world.after(200, () -> send(sequence));
            return;
        }
        var unused = caller.produce(leader.get(), partition, List.of(record), producerId, sequence)
                .thenAccept(answer -> {
                    boolean stored =
                            answer.filter(got -> got.error() == ErrorCode.NONE).isPresent();
                    if (stored && (scene.isOver() || !scene.dice.chance(0.05))) {
                        unacknowledged.remove(sequence);
                    } else {
                        scene.world.after(scene.dice.between(50, stored ? 5_000 : 400), () -> send(sequence));
                    }
                });
    }
}
