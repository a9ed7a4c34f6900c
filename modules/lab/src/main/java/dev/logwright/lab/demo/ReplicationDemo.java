package dev.logwright.lab.demo;

import dev.logwright.broker.partition.Partition;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Chapter 7: one partition on three brokers, while its replicas fall behind, die and disagree. */
final class ReplicationDemo implements ChapterDemo {
    private static final long SEED = 7;
    private static final short ACKS_1 = 1;
    private static final short ACKS_ALL = -1;

    /** Long enough for a follower's next fetch, and for a decision to reach every broker. */
    private static final long SETTLE_MILLIS = 400;

    @Override
    public void run(DemoContext context) {
        var scenes = new Scenes(context.narrator());
        scenes.copying();
        scenes.lagging();
        scenes.tooFew();
        scenes.diverging();
        scenes.repeating();
    }

    private static final class Scenes {
        private final Narrator narrator;
        private final SimulatedCluster cluster =
                SimulatedCluster.start(SEED, 3, Map.of("replica.lag.time.max.ms", "1000"));
        private final TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        private final SimulatedBroker first = cluster.leader(orders);

        Scenes(Narrator narrator) {
            this.narrator = narrator;
        }

        void copying() {
            narrator.title("Chapter 7: replication");
            narrator.say("Three brokers run in the simulator, so these times are simulated. The partition has three"
                    + " replicas, min.insync.replicas is 2, and a follower may lag for a second.");
            narrator.heading("Followers pull");
            write(first, "a", ACKS_ALL);
            showReplicas();
            narrator.say("Each record is shown with its leader epoch. The followers have the record, and have not"
                    + " heard yet that it is committed.");
        }

        void lagging() {
            narrator.heading("A follower falls behind");
            narrator.say("The network stops carrying broker 3's fetches.");
            var cut = cluster.world()
                    .network()
                    .hold(packet -> packet.to().equals(first.host())
                            && packet.from().equals(cluster.broker(3).host()));
            cluster.advance(SETTLE_MILLIS);
            write(first, "b", ACKS_ALL);
            write(first, "c", ACKS_ALL);
            showReplicas();
            cut.release();
            cluster.heal();
        }

        void tooFew() {
            narrator.heading("Too few in sync");
            narrator.say("Broker 3 has caught up. Now both followers are killed.");
            cluster.broker(1).kill();
            cluster.broker(3).kill();
            cluster.await(
                    "the in-sync set to shrink",
                    () -> cluster.decision(orders).inSync().size() == 1);
            cluster.advance(SETTLE_MILLIS);
            write(first, "x", ACKS_ALL);
            write(first, "d", ACKS_1);
            showReplicas();
            cluster.heal();
            cluster.advance(SETTLE_MILLIS);
        }

        void diverging() {
            narrator.heading("Two leaders");
            narrator.say("The followers are back. The leader is cut off from everything but its clients.");
            first.isolate();
            write(first, "y", ACKS_1);
            cluster.await("an election", () -> cluster.decision(orders).leader() != first.id());
            write(cluster.leader(orders), "e", ACKS_ALL);
            showReplicas();
            narrator.say("The network heals.");
            cluster.healAndVerify();
            cluster.advance(SETTLE_MILLIS);
            showReplicas();
        }

        void repeating() {
            narrator.heading("What replication cannot do");
            narrator.say("A write is committed and its acknowledgement is lost, so the producer sends it again.");
            SimulatedBroker leader = cluster.leader(orders);
            var lost = cluster.world()
                    .network()
                    .hold(packet -> packet.from().equals(leader.host())
                            && !packet.to().startsWith("broker")
                            && packet.bytes().hasRemaining());
            write(leader, "f", ACKS_ALL);
            lost.drop();
            write(leader, "f", ACKS_ALL);
            narrator.say(
                    "A consumer reads: %s. Nothing was lost, and one record is there twice.",
                    String.join(
                            " ",
                            cluster.read(orders).values().stream()
                                    .map(Content::value)
                                    .toList()));
        }

        private void write(SimulatedBroker broker, String value, short acks) {
            long began = cluster.world().now();
            String answer = cluster.await(
                            cluster.caller().produce(broker, orders, List.of(new Content(null, value)), acks))
                    .map(got -> got.error() == ErrorCode.NONE
                            ? "offset " + got.baseOffset()
                            : got.error().name())
                    .orElse("no answer");
            narrator.show(List.of(value + " to broker " + broker.id() + " at acks=" + (acks == ACKS_ALL ? "all" : "1")
                    + ": " + answer + " after " + (cluster.world().now() - began) + " ms"));
        }

        private void showReplicas() {
            var rows = new ArrayList<List<?>>();
            for (SimulatedBroker broker : cluster.world().brokers()) {
                broker.replica(orders)
                        .ifPresent(replica -> rows.add(List.of(
                                broker.id(),
                                replica.isLeading() ? "leader" : "follower",
                                cluster.decision(orders).inSync().contains(broker.id()) ? "yes" : "no",
                                replica.visibleEnd(false),
                                records(replica))));
            }
            narrator.table(List.of("broker", "believes it is", "in sync", "high watermark", "log"), rows);
        }

        private static String records(Partition replica) {
            var text = new StringJoiner(" ");
            Batches.from(replica.log(), 0)
                    .forEach(batch -> batch.records()
                            .forEach(record -> text.add(Content.of(record).value() + "/"
                                    + batch.header().leaderEpoch())));
            return text.toString();
        }
    }
}
