package dev.logwright.simulator.world;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.znode.TopicPlan;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.simulated.AppliedWrite;
import dev.logwright.coordination.zookeeper.simulated.SimulatedZooKeeper;
import dev.logwright.groups.GroupCoordinator;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows ZooKeeper's writes as they are made, and so knows the cluster's true state sooner than any broker. */
public final class Decisions {
    private static final String HOST = "zookeeper";
    private static final Pattern STATE = Pattern.compile(Layout.TOPICS + "/([^/]+)/partitions/(\\d+)/state");

    private final SimulatedZooKeeper zooKeeper;
    private final Trace trace;
    private final Map<TopicPartition, Decision> latest = new LinkedHashMap<>();
    private final Map<String, UUID> topicIds = new LinkedHashMap<>();
    private final List<BiConsumer<Decision, Decision>> observers = new ArrayList<>();
    private @Nullable Integer controller;

    Decisions(SimulatedZooKeeper zooKeeper, Trace trace) {
        this.zooKeeper = zooKeeper;
        this.trace = trace;
        zooKeeper.observe(write -> write.ops().forEach(op -> follow(write, op)));
    }

    public Optional<Decision> about(TopicPartition partition) {
        return Optional.ofNullable(latest.get(partition));
    }

    public Collection<Decision> all() {
        return List.copyOf(latest.values());
    }

    public Optional<Integer> leaderOf(TopicPartition partition) {
        return about(partition).map(Decision::leader).filter(leader -> leader != Placement.NO_LEADER);
    }

    /** Returns the partition of the offsets topic that keeps a group, once there is one. */
    public Optional<Decision> homeOf(String groupId) {
        long count = latest.keySet().stream()
                .filter(partition -> partition.topic().equals(GroupCoordinator.TOPIC))
                .count();
        return count == 0 ? Optional.empty() : about(GroupCoordinator.homeOf(groupId, (int) count));
    }

    public Optional<Integer> controller() {
        return Optional.ofNullable(controller);
    }

    public boolean isRegistered(int broker) {
        return zooKeeper.read(Layout.broker(broker)).isPresent();
    }

    /** Shows the observer a partition before and after each change. A new partition is shown as both. */
    public void observe(BiConsumer<Decision, Decision> observer) {
        observers.add(observer);
    }

    private void follow(AppliedWrite write, Op op) {
        String path = op.path();
        Matcher state = STATE.matcher(path);
        if (op instanceof Op.Check) {
            return;
        }
        if (state.matches()) {
            var partition = new TopicPartition(state.group(1), Integer.parseInt(state.group(2)));
            read(path, PartitionState.class)
                    .ifPresentOrElse(next -> decided(partition, next), () -> deleted(partition));
        } else if (path.equals(Layout.CONTROLLER)) {
            Optional<ControllerClaim> claim = read(path, ControllerClaim.class);
            controller = claim.map(ControllerClaim::brokerId).orElse(null);
            note(claim.map(won -> "broker " + won.brokerId() + " is the controller, in epoch " + won.epoch())
                    .orElse("there is no controller"));
        } else if (path.startsWith(Layout.BROKERS + "/")) {
            String id = path.substring(Layout.BROKERS.length() + 1);
            note("broker " + id + (write.endsSession() ? " is no longer registered" : " registers"));
        }
    }

    private void decided(TopicPartition partition, PartitionState state) {
        UUID topicId = topicIds.computeIfAbsent(
                partition.topic(),
                topic ->
                        read(Layout.topic(topic), TopicPlan.class).orElseThrow().topicId());
        List<Integer> electable =
                Stream.concat(state.isr().stream(), state.eligible().stream()).toList();
        var next = new Decision(
                partition,
                topicId,
                state.leader(),
                state.leaderEpoch(),
                state.replicas(),
                state.isr(),
                electable,
                state.move() != null);
        Decision before = latest.put(partition, next);
        if (!next.equals(before)) {
            trace.add(Kind.DECISION, HOST, partition, partition + " " + describe(state));
            observers.forEach(observer -> observer.accept(before == null ? next : before, next));
        }
    }

    private void deleted(TopicPartition partition) {
        latest.remove(partition);
        topicIds.remove(partition.topic());
        trace.add(Kind.DECISION, HOST, partition, partition + " is deleted");
    }

    private static String describe(PartitionState state) {
        return (state.leader() == Placement.NO_LEADER ? "has no leader" : "has leader " + state.leader())
                + " in epoch " + state.leaderEpoch() + "; in sync " + state.isr() + " of " + state.replicas()
                + (state.eligible().isEmpty() ? "" : "; eligible " + state.eligible())
                + (state.lastKnown().isEmpty() ? "" : "; crashed " + state.lastKnown());
    }

    private <T extends Record> Optional<T> read(String path, Class<T> type) {
        return zooKeeper.read(path).map(node -> Json.read(path, node.data(), type));
    }

    private void note(String text) {
        trace.add(Kind.DECISION, HOST, text);
    }
}
