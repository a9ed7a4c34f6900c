package dev.logwright.lab.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.simulated.SimulatedZooKeeper;
import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.wire.Api;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.Produce;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The life of one simulated cluster. Each scene starts from where the one before left it. */
final class ClusterScenes {
    private static final List<String> RACKS = List.of("east", "east", "west", "west", "west");
    private static final List<String> TIMELINE = List.of("event", "leader", "leader epoch", "in sync", "replicas");
    private static final int FIRST_BROKERS = 4;
    private static final int TIMEOUT_MILLIS = 3_000;

    private final Narrator narrator;
    private final SimulatedCluster cluster = new SimulatedCluster(6);
    private final SimulatedZooKeeper zooKeeper = cluster.world().zooKeeper();
    private List<TopicPartition> orders = List.of();

    ClusterScenes(Narrator narrator) {
        this.narrator = narrator;
    }

    void membership() {
        narrator.heading("Who is here, and who decides");
        List<List<?>> rows = new ArrayList<>();
        for (int id = 1; id <= FIRST_BROKERS; id++) {
            addBroker(id);
            Znode node = node(Layout.broker(id));
            rows.add(List.of(Layout.broker(id), rackOf(id), node.owner(), node.created()));
        }
        narrator.table(List.of("znode", "rack", "session", "broker epoch"), rows);
        narrator.say("Each tried to make /controller, and the first succeeded:");
        narrator.show(List.of(node(Layout.CONTROLLER).data()));
    }

    void placement() {
        narrator.heading("Placing a topic");
        orders = cluster.createTopic("orders", FIRST_BROKERS, 2, Map.of());
        narrator.table(
                List.of("partition", "replicas", "racks", "leader"),
                orders.stream()
                        .map(cluster::decision)
                        .map(state -> List.of(
                                state.partition(),
                                state.replicas(),
                                state.replicas().stream()
                                        .map(ClusterScenes::rackOf)
                                        .toList(),
                                state.leader()))
                        .toList());
    }

    void failOver() {
        narrator.heading("Losing a leader");
        SimulatedBroker victim = cluster.broker(3);
        TopicPartition partition = ledBy(victim);
        narrator.say("Here is %s, as broker 3 goes away in two different ways.", partition);
        List<List<?>> rows = new ArrayList<>();
        rows.add(row("at first", partition));
        rows.add(row("3 is killed, and " + untilReplaced(victim, partition, victim::kill) + " ms pass", partition));
        cluster.heal();
        rows.add(row("3 is back, and has caught up", partition));
        cluster.electPreferredLeaders();
        rows.add(row("a preferred election", partition));
        rows.add(row("3 is shut down, and " + untilReplaced(victim, partition, victim::stop) + " ms pass", partition));
        narrator.table(TIMELINE, rows);
        cluster.await("broker 3 to end", () -> !victim.isAlive());
        cluster.heal();
        cluster.electPreferredLeaders();
    }

    void deposedController() {
        narrator.heading("A controller that has not heard");
        SimulatedBroker old = cluster.controller();
        narrator.say(
                "News from ZooKeeper to broker %d is held up, and /controller is deleted. Then a client asks broker %d"
                        + " for a topic. These are the writes that reach ZooKeeper:",
                old.id(), old.id());
        List<List<?>> rows = new ArrayList<>();
        zooKeeper.observe(write -> rows.add(List.of(write.node(), describe(write.ops()), "made")));
        zooKeeper.observeRefusals((node, refusal) -> {
            if (node.equals(old.host())) {
                rows.add(List.of(node, "a write that checks the epoch", refusal.getMessage()));
            }
        });
        old.zooKeeper().hold(Traffic.EVENTS);
        zooKeeper.write(new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));
        cluster.advance(100);
        var topic = new CreateTopics.TopicRequest("late", 1, (short) 2, List.of(), List.of());
        ask(old, CreateTopics.API, new CreateTopics.Request(List.of(topic), TIMEOUT_MILLIS, false));
        narrator.table(List.of("from", "write", "outcome"), rows);
        cluster.heal();
    }

    void reassignment() {
        narrator.heading("Moving a partition");
        SimulatedBroker newcomer = addBroker(FIRST_BROKERS + 1);
        TopicPartition partition = ledBy(cluster.broker(3));
        cluster.write(partition, "an order");
        List<Integer> target =
                List.of(newcomer.id(), cluster.decision(partition).replicas().get(1));
        narrator.say("Broker 5 has joined, and holds nothing. An operator asks for %s to be on %s.", partition, target);

        List<List<?>> rows = new ArrayList<>(List.of(row("at first", partition)));
        cluster.world().decisions().observe((before, after) -> {
            if (before.moving() != after.moving()) {
                rows.add(row(after.moving() ? "the move begins" : "5 has caught up", after));
            }
        });
        cluster.reassign(partition, target);
        cluster.await(
                "the move to end", () -> cluster.decision(partition).replicas().equals(target));
        narrator.table(TIMELINE, rows);
    }

    void lostRecord() {
        narrator.heading("What an election cannot do");
        TopicPartition partition = ledBy(cluster.broker(2));
        SimulatedBroker leader = cluster.leader(partition);
        cluster.write(partition, "before");
        leader.isolate();
        var batch = new BatchBuilder(Compression.NONE);
        batch.append(0, null, "during".getBytes(UTF_8));
        var records = new Produce.PartitionRequest(
                partition.partition(), Chunk.of(batch.build().buffer()));
        var topics = List.of(new Produce.TopicRequest(partition.topic(), List.of(records)));
        var answer = ask(leader, Produce.API, new Produce.Request(null, (short) 1, TIMEOUT_MILLIS, topics))
                .topics()
                .get(0)
                .partitions()
                .get(0);
        untilReplaced(leader, partition, () -> {});
        cluster.write(partition, "after");
        narrator.say("Broker 2 leads %s, and is cut off from the cluster, but not from its clients.", partition);
        narrator.table(
                List.of("a client", "gets"),
                List.of(
                        List.of(
                                "writes \"during\" to broker 2, with acks=1",
                                answer.error() + ", offset " + answer.baseOffset()),
                        List.of(
                                "reads that offset from the next leader",
                                String.valueOf(cluster.read(partition).get(answer.baseOffset())))));
        narrator.say(
                "The election was correct, and an acknowledged record is gone. The controller only chooses among"
                        + " replicas that are said to be in sync. What makes that true, and when a write is safe, is chapter 7.");
    }

    private SimulatedBroker addBroker(int id) {
        return cluster.addBroker(Map.of("broker.rack", rackOf(id), "min.insync.replicas", "1"));
    }

    private long untilReplaced(SimulatedBroker leader, TopicPartition partition, Runnable ending) {
        long start = cluster.world().now();
        ending.run();
        cluster.await("another leader", () -> cluster.decision(partition).leader() != leader.id());
        return cluster.world().now() - start;
    }

    private <Q extends Record, R extends Record> R ask(SimulatedBroker broker, Api<Q, R> api, Q request) {
        return cluster.await(cluster.caller().call(broker, api, request))
                .orElseThrow(() -> new IllegalStateException(broker.host() + " did not answer " + api));
    }

    private TopicPartition ledBy(SimulatedBroker broker) {
        return orders.stream()
                .filter(partition -> cluster.decision(partition).leader() == broker.id())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(broker.host() + " leads no partition of orders"));
    }

    private List<?> row(String event, TopicPartition partition) {
        return row(event, cluster.decision(partition));
    }

    private static List<?> row(String event, Decision state) {
        return List.of(event, state.leader(), state.leaderEpoch(), state.inSync(), state.replicas());
    }

    private Znode node(String path) {
        return zooKeeper.read(path).orElseThrow(() -> new IllegalStateException("there is no " + path));
    }

    private static String describe(List<Op> ops) {
        Op first =
                ops.stream().filter(op -> !(op instanceof Op.Check)).findFirst().orElse(ops.get(0));
        return first.getClass().getSimpleName() + " " + first.path() + (ops.size() > 1 ? ", and more" : "");
    }

    private static String rackOf(int broker) {
        return RACKS.get(broker - 1);
    }
}
