package dev.logwright.simulator.random;

import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.simulator.check.Checks;
import dev.logwright.simulator.check.Polls;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Content;
import dev.logwright.storage.record.LogRecord;

/** Logwright's own consumer, reading every partition from its start. */
final class Consuming implements Workload {
    private static final String NAME = "consumer";
    private static final int POLL_MILLIS = 1_000;

    private final Scene scene;
    private final Environment environment;
    private final ConsumerCore consumer;
    private final Polls polls;
    private final int longestPause;

    Consuming(Scene scene) {
        this.scene = scene;
        environment = scene.cluster.newClient(NAME);
        polls = scene.cluster.checks().pollsOf(NAME);
        longestPause = scene.dice.spread(20, 400);
        // Faults can keep a partition from being read for longer than the usual minute.
        String settings = "default.api.timeout.ms=900000 auto.offset.reset=earliest max.partition.fetch.bytes="
                + scene.dice.oneOf(1000, 1 << 20);
        consumer = new ConsumerCore(environment, ConsumerSettings.of(scene.clientSettings(settings)));
        consumer.assign(scene.partitions);
        environment.loop().execute(this::poll);
    }

    @Override
    public void finish() {
        for (TopicPartition partition : scene.partitions) {
            if (!scene.world.runUntil(() -> polls.hasReachedEndOf(partition), Checks.RECOVERY_MILLIS)) {
                String detail = "The cluster is whole, but the consumer does not get to the end of " + partition;
                scene.cluster.trace().report(Invariant.THE_CLUSTER_RECOVERS, partition, detail);
            }
        }
    }

    private void poll() {
        environment.loop().when(consumer.awaitRecords(POLL_MILLIS), ready -> {
            consumer.take(this::check);
            environment.loop().schedule(scene.dice.between(0, longestPause), this::poll);
        });
    }

    private LogRecord check(TopicPartition partition, LogRecord record) {
        polls.got(partition, record.offset());
        scene.cluster.checks().promised(NAME, partition, record.offset(), Content.of(record));
        return record;
    }
}
