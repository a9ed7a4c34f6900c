package dev.logwright.simulator.story;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Hold;
import dev.logwright.runtime.simulated.Packet;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.PrivateApi;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListOffsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where a story is played: one partition on brokers 1, 2 and 3, of which 1 leads. Broker 4 is the controller and has no
 * replica, so that what happens to the others leaves it alone.
 */
final class Stage {
    /** Longer than any exchange that nothing is holding up. */
    private static final long MOMENT_MILLIS = 400;

    final SimulatedCluster cluster;
    final SimulatedBroker one;
    final SimulatedBroker two;
    final SimulatedBroker three;
    final SimulatedBroker controller;
    final TopicPartition orders;

    Stage(SimulatedCluster cluster, String settings) {
        this.cluster = cluster;
        Map<String, String> all = SimulatedCluster.settings("replica.lag.time.max.ms=1500 " + settings);
        say("Brokers 1, 2 and 3 hold orders-0, and broker 4 is the controller.");
        one = cluster.addMachine(all);
        two = cluster.addMachine(all);
        three = cluster.addMachine(all);
        controller = cluster.addMachine(all);
        Stream.of(controller, one, two, three).forEach(cluster::start);
        orders = cluster.createPartition("orders", one.id(), two.id(), three.id());
        cluster.leader(orders);
    }

    void say(String narration) {
        cluster.trace().add(Kind.NARRATION, "", narration);
    }

    void waitAMoment() {
        cluster.advance(MOMENT_MILLIS);
    }

    /** Writes until the record is acknowledged. */
    void write(String value) {
        cluster.write(orders, value);
    }

    /** Sends a record to one broker, once, and waits a moment. The answer goes in the trace whenever it comes. */
    void send(SimulatedBroker broker, String value) {
        var record = new Content(null, value);
        client("sends " + record + " to " + broker.host());
        var unused = cluster.caller()
                .produce(broker, orders, List.of(record))
                .thenAccept(answer -> client(answer.map(response -> response.error() == ErrorCode.NONE
                                ? "is told that " + record + " is safe at offset " + response.baseOffset()
                                : "is told " + response.error() + " about " + record)
                        .orElse("never hears what became of " + record)));
        waitAMoment();
    }

    void askForTheEnd(SimulatedBroker broker) {
        String answer = cluster.await(cluster.caller().findOffset(broker, orders, ListOffsets.LATEST))
                .map(response -> response.error() == ErrorCode.NONE
                        ? "offset " + response.offset()
                        : response.error().name())
                .orElse("no answer");
        client("asks " + broker.host() + " where " + orders + " ends, and gets " + answer);
    }

    /** Holds up the requests of one kind that these brokers send. */
    Hold holdRequests(PrivateApi api, SimulatedBroker... callers) {
        return hold(api.toString(), callers, caller -> cluster.world().calls().requests(api.key(), caller.host()));
    }

    /** Lets the requests through, and holds up the answers. */
    Hold holdAnswers(PrivateApi api, SimulatedBroker... callers) {
        return hold(
                api + "' answers", callers, caller -> cluster.world().calls().responses(api.key(), caller.host()));
    }

    long endOn(SimulatedBroker broker) {
        return broker.replica(orders).map(replica -> replica.log().endOffset()).orElse(0L);
    }

    void awaitInSync(SimulatedBroker... brokers) {
        List<Integer> ids = Stream.of(brokers).map(SimulatedBroker::id).toList();
        cluster.await("the in-sync set to be " + ids, () -> {
            List<Integer> inSync = cluster.decision(orders).inSync();
            return inSync.size() == ids.size() && inSync.containsAll(ids);
        });
    }

    void awaitCommitted(SimulatedBroker leader, long end) {
        cluster.await(
                leader.host() + "'s high watermark to reach " + end,
                () -> leader.replica(orders).orElseThrow().highWatermark() >= end);
    }

    /** Waits until ZooKeeper names this broker as the leader, and the broker knows. */
    void awaitLeader(SimulatedBroker broker) {
        cluster.await(
                broker.host() + " to be elected", () -> cluster.decision(orders).leader() == broker.id());
        cluster.leader(orders);
    }

    /** Has an operator move the leadership to a replica that is in sync. Nobody leaves the in-sync set. */
    void handOverTo(SimulatedBroker next) {
        List<Integer> order = new ArrayList<>(cluster.decision(orders).replicas());
        order.remove((Integer) next.id());
        order.add(0, next.id());
        cluster.reassign(orders, order);
        cluster.electPreferredLeaders();
        awaitLeader(next);
    }

    private Hold hold(String what, SimulatedBroker[] callers, Function<SimulatedBroker, Predicate<Packet>> choice) {
        Predicate<Packet> any = packet -> false;
        for (SimulatedBroker caller : callers) {
            cluster.trace().add(Kind.FAULT, caller.host(), "has its " + what + " held up");
            any = any.or(choice.apply(caller));
        }
        return cluster.world().network().hold(any);
    }

    private void client(String text) {
        cluster.trace().add(Kind.CLIENT, "client", orders, text);
    }
}
