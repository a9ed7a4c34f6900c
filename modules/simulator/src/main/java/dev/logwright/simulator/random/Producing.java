package dev.logwright.simulator.random;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Content;
import java.util.LinkedHashMap;
import java.util.Map;

/** Logwright's own producer, sending in bursts. What it tells its caller is checked against what brokers did. */
final class Producing implements Workload {
    private final Scene scene;
    private final String name;
    private final boolean acksAll;
    private final Environment environment;
    private final ProducerCore producer;
    private final Records records;
    private final boolean idempotent;

    /** Which record was sent first, second and so on. Tombstones are left out, because they can be alike. */
    private final Map<Content, Integer> turns = new LinkedHashMap<>();

    private int unanswered;

    static Producing idempotent(Scene scene, String name) {
        return new Producing(scene, name, "all", true);
    }

    static Producing plain(Scene scene, String name, String acks) {
        return new Producing(scene, name, acks, false);
    }

    private Producing(Scene scene, String name, String acks, boolean idempotent) {
        this.scene = scene;
        this.name = name;
        this.acksAll = acks.equals("all");
        this.idempotent = idempotent;
        environment = scene.cluster.newClient(name);
        records = new Records(scene, name);
        String settings = "delivery.timeout.ms=4000 enable.idempotence=" + idempotent + " acks=" + acks
                + " batch.size=" + scene.dice.oneOf(120, 400)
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

    @Override
    public void finish() {
        if (idempotent) {
            scene.partitions.forEach(this::requireOnceAndInOrder);
        }
    }

    /** This goes by the records, since a batch that was numbered anew would look like another to the other checks. */
    private void requireOnceAndInOrder(TopicPartition partition) {
        int latest = -1;
        for (Content content : scene.cluster.read(partition).values()) {
            Integer turn = turns.get(content);
            if (turn == null) {
                continue;
            }
            if (turn <= latest) {
                String detail = partition + " has " + content + " twice, or after a record that was sent later";
                scene.cluster.trace().report(Invariant.RETRIES_ARE_STORED_ONCE, partition, detail);
            }
            latest = turn;
        }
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
        if (!content.isTombstone()) {
            turns.put(content, turns.size());
        }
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
