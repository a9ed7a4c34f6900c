package dev.logwright.simulator.random;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.CommittedReader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A reader at {@code read_committed} for each partition. They often go back, to see what cleaning has made of the past. */
final class ReadingCommitted implements Workload {
    private final Scene scene;
    private final List<CommittedReader> readers = new ArrayList<>();
    private final Set<CommittedReader> polling = new LinkedHashSet<>();

    ReadingCommitted(Scene scene) {
        this.scene = scene;
        for (TopicPartition partition : scene.partitions) {
            readers.add(new CommittedReader(scene.cluster, "reader-of-" + partition, partition));
        }
        scene.repeat(() -> scene.dice.between(1, 200), () -> poll(scene.dice.pick(readers)));
    }

    @Override
    public boolean isIdle() {
        return polling.isEmpty();
    }

    @Override
    public void finish() {
        readers.forEach(CommittedReader::readOn);
    }

    private void poll(CommittedReader reader) {
        if (polling.add(reader)) {
            if (scene.dice.chance(0.15)) {
                reader.seek(scene.dice.between(0, (int) reader.position()));
            }
            var unused = reader.poll().thenRun(() -> polling.remove(reader));
        }
    }
}
