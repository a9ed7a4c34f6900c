package dev.logwright.simulator.random;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.world.Content;

/** Makes up one writer's records. No two values are alike, so that any read can be traced to its write. */
final class Records {
    private static final int KEYS_IN_USE = 4;
    private static final int RECORDS_PER_NEW_KEY = 6;

    private final Scene scene;
    private final String writer;
    private int count;
    private int keyed;

    Records(Scene scene, String writer) {
        this.scene = scene;
        this.writer = writer;
    }

    Content nextFor(TopicPartition partition) {
        String value = writer + "-" + count++;
        if (!scene.compacted.contains(partition)) {
            return new Content(null, value);
        }
        // Old keys fall out of use. Otherwise the next write would hide a key that had come back from the dead.
        String key = writer + "-key-" + (keyed++ / RECORDS_PER_NEW_KEY + scene.dice.between(1, KEYS_IN_USE));
        return new Content(key, scene.dice.chance(0.3) ? null : value);
    }
}
