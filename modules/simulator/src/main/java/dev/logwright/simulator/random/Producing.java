package dev.logwright.simulator.random;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.simulator.world.Content;

/** Logwright's own producer, sending in bursts. What it tells its caller is checked against what brokers did. */
final class Producing implements Workload {
    private final Scene scene;
    private final String name;
    private final boolean acksAll;
    private final Environment environment;
    private final ProducerCore producer;
    private final Records records;
    private int unanswered;

    Producing(Scene scene, String name, String acks) {
        this.scene = scene;
        this.name = name;
        this.acksAll = acks.equals("all");
        environment = scene.cluster.newClient(name);
        records = new Records(scene, name);
        String settings = "enable.idempotence=false delivery.timeout.ms=4000 batch.size=400 acks=" + acks
                + " linger.ms=" + scene.dice.between(0, 20) + " compression.type="
                + scene.dice.oneOf("none", "none", "none", "lz4");
        producer = new ProducerCore(environment, ProducerSettings.of(scene.clientSettings(settings)));
        int longestPause = scene.dice.between(100, 400);
        scene.repeat(
                () -> scene.dice.between(1, longestPause),
                () -> environment.loop().execute(this::sendBurst));
    }

    @Override
    public boolean isIdle() {
        return unanswered == 0;
    }

    private void sendBurst() {
        TopicPartition partition = scene.dice.pick(scene.partitions);
        for (int i = scene.dice.between(1, 16); i > 0; i--) {
            send(partition, records.nextFor(partition));
        }
    }

    private void send(TopicPartition partition, Content content) {
        var record =
                new OutgoingRecord(partition.topic(), partition.partition(), content.keyBytes(), content.valueBytes());
        unanswered++;
        environment
                .loop()
                .when(
                        producer.send(record),
                        receipt -> {
                            unanswered--;
                            if (acksAll) {
                                scene.cluster.checks().promised(name, partition, receipt.offset(), content);
                            }
                        },
                        failure -> {
                            unanswered--;
                            if (!ClientFailure.from(failure).isInDoubt() && !content.isTombstone()) {
                                scene.cluster.checks().deniedWriting(partition, content);
                            }
                        });
    }
}
