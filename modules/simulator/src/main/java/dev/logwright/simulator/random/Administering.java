package dev.logwright.simulator.random;

import dev.logwright.broker.partition.Partition;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.DeleteRecords;
import dev.logwright.wire.message.DeleteTopics;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** An operator who does not wait for a quiet moment, and does not look at the answers. */
final class Administering implements Workload {
    private static final int TIMEOUT_MILLIS = 2_000;
    private static final TopicPartition SHORT_LIVED = new TopicPartition("short-lived", 0);

    private final Scene scene;
    private final Caller caller;
    private final Records records;
    private int unanswered;

    Administering(Scene scene) {
        this.scene = scene;
        caller = new Caller(scene.world, "admin");
        records = new Records(scene, "admin");
        for (Runnable chore : List.<Runnable>of(this::reassign, this::elect, this::deleteRecords, this::churn)) {
            if (scene.dice.chance(0.4)) {
                int longestPause = scene.dice.spread(1_000, 10_000);
                scene.repeat(() -> scene.dice.between(1, longestPause), chore);
            }
        }
    }

    @Override
    public boolean isIdle() {
        return unanswered == 0;
    }

    private void reassign() {
        TopicPartition partition = scene.dice.pick(scene.partitions);
        List<Integer> target = scene.dice.chance(0.2) ? null : someBrokers();
        note(partition, target == null ? "calls off any move of " + partition : "moves " + partition + " to " + target);
        track(caller.reassign(scene.anyBroker(), partition, target));
    }

    private void elect() {
        track(caller.electPreferredLeaders(scene.anyBroker()));
    }

    private void deleteRecords() {
        TopicPartition partition = scene.plain.get(0);
        SimulatedBroker broker = scene.anyBroker();
        broker.replica(partition).filter(Partition::isLeading).ifPresent(leader -> {
            long offset = Math.max(0, leader.visibleEnd(false) - scene.dice.spread(1, 100) + 1);
            note(partition, "deletes the records of " + partition + " before offset " + offset);
            var part = new DeleteRecords.PartitionRequest(partition.partition(), offset);
            var topics = List.of(new DeleteRecords.TopicRequest(partition.topic(), List.of(part)));
            track(caller.call(broker, DeleteRecords.API, new DeleteRecords.Request(topics, TIMEOUT_MILLIS)));
        });
    }

    /** Makes, fills and deletes topics of one name, so that a broker that was away can mistake one for another. */
    private void churn() {
        if (scene.world.decisions().about(SHORT_LIVED).isEmpty()) {
            var topic =
                    new CreateTopics.TopicRequest(SHORT_LIVED.topic(), 1, (short) Scene.REPLICAS, List.of(), List.of());
            track(caller.createTopic(scene.anyBroker(), topic));
        } else if (scene.dice.chance(0.4)) {
            var request = new DeleteTopics.Request(List.of(SHORT_LIVED.topic()), TIMEOUT_MILLIS);
            track(caller.call(scene.anyBroker(), DeleteTopics.API, request));
            scene.world.after(scene.dice.spread(10, 1_000), this::churnUnlessOver);
        }
        for (SimulatedBroker broker : scene.world.brokers()) {
            if (broker.replica(SHORT_LIVED).filter(Partition::isLeading).isPresent()) {
                track(caller.produce(broker, SHORT_LIVED, List.of(records.nextFor(SHORT_LIVED))));
            }
        }
    }

    private void churnUnlessOver() {
        if (!scene.isOver()) {
            churn();
        }
    }

    private List<Integer> someBrokers() {
        List<Integer> chosen = new ArrayList<>();
        while (chosen.size() < Scene.REPLICAS) {
            int id = scene.anyBroker().id();
            if (!chosen.contains(id)) {
                chosen.add(id);
            }
        }
        return chosen;
    }

    private void track(CompletableFuture<?> call) {
        unanswered++;
        var unused = call.thenRun(() -> unanswered--);
    }

    private void note(TopicPartition partition, String text) {
        scene.cluster.trace().add(Kind.CLIENT, "admin", partition, text);
    }
}
