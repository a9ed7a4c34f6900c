package dev.logwright.simulator.random;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.GroupCalls;
import dev.logwright.simulator.SimulatedMember;
import dev.logwright.simulator.check.Checks;
import dev.logwright.simulator.check.Polls;
import dev.logwright.simulator.trace.Invariant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/**
 * A consumer group whose members join, leave, crash and pause all through the run. Between them they must skip no
 * record, and in the end they must agree on who reads what, and read everything.
 */
final class Grouping implements Workload {
    private static final String GROUP = "readers";
    private static final int MOST_MEMBERS = 3;

    private final Scene scene;
    private final GroupCalls calls;
    private final List<String> topics;
    private final String settings;
    private final boolean hasStaticMembers;
    private final Polls together;
    private final Map<TopicPartition, Long> furthest = new TreeMap<>();
    private final Map<Integer, SimulatedMember> seats = new TreeMap<>();
    private final Set<Integer> pausedSeats = new TreeSet<>();
    private int started;

    Grouping(Scene scene) {
        this.scene = scene;
        calls = new GroupCalls(scene.cluster, GROUP);
        topics = scene.partitions.stream().map(TopicPartition::topic).distinct().toList();
        together = scene.cluster.checks().pollsOf("the group " + GROUP);
        hasStaticMembers = scene.dice.chance(0.3);
        settings = String.join(
                " ",
                "group.id=" + GROUP,
                "partition.assignment.strategy=" + scene.dice.oneOf("range", "roundrobin", "cooperative-sticky"),
                "enable.auto.commit=" + scene.dice.chance(0.5),
                "auto.commit.interval.ms=" + scene.dice.spread(200, 2_000),
                "session.timeout.ms=" + scene.dice.between(1_000, 3_000));
        start(0);
        int longestCalm = scene.dice.between(2_000, 8_000);
        scene.repeat(() -> scene.dice.between(1, longestCalm), () -> disturb(scene.dice.between(0, MOST_MEMBERS - 1)));
        scene.world.decisions().observe((before, decision) -> {
            if (decision.partition().equals(calls.home()) && decision.leader() != before.leader()) {
                scene.world.after(scene.dice.spread(1, 50), this::askTheNewCoordinator);
            }
        });
    }

    @Override
    public boolean isIdle() {
        return pausedSeats.isEmpty();
    }

    @Override
    public void finish() {
        if (seats.isEmpty()) {
            start(0);
        }
        List<SimulatedMember> members = List.copyOf(seats.values());
        require("does not settle", () -> SimulatedMember.share(members, scene.partitions));
        for (TopicPartition partition : scene.partitions) {
            require("does not get to the end of " + partition, () -> together.hasReachedEndOf(partition));
            calls.committed(partition);
        }
    }

    private void disturb(int seat) {
        SimulatedMember member = seats.get(seat);
        if (member == null) {
            start(seat);
        } else if (!pausedSeats.contains(seat)) {
            scene.dice
                    .<Runnable>oneOf(
                            () -> end(seat, member::leave),
                            () -> end(seat, member::kill),
                            () -> restart(seat, member),
                            () -> pause(seat, member))
                    .run();
        }
    }

    private void start(int seat) {
        String instance = hasStaticMembers && seat > 0 ? " group.instance.id=seat" + seat : "";
        var member = new SimulatedMember(scene.cluster, "member" + ++started, topics, settings + instance);
        member.onRead(this::checkNothingIsSkipped);
        seats.put(seat, member);
    }

    private void end(int seat, Runnable how) {
        how.run();
        seats.remove(seat);
    }

    private void restart(int seat, SimulatedMember member) {
        member.kill();
        start(seat);
    }

    private void pause(int seat, SimulatedMember member) {
        member.pause();
        pausedSeats.add(seat);
        scene.world.after(scene.dice.between(100, 6_000), () -> {
            member.resume();
            pausedSeats.remove(seat);
        });
    }

    /** A real member would still be looking for it. */
    private void askTheNewCoordinator() {
        scene.world
                .decisions()
                .leaderOf(calls.home())
                .ifPresent(leader -> scene.partitions.forEach(partition -> {
                    var unused = calls.fetch(scene.world.broker(leader), partition);
                }));
    }

    /** A record may be read twice, after a crash or a lost commit. */
    private void checkNothingIsSkipped(SimulatedMember.Read read) {
        if (read.offset() > furthest.getOrDefault(read.partition(), -1L)) {
            furthest.put(read.partition(), read.offset());
            together.got(read.partition(), read.offset());
        }
    }

    private void require(String otherwise, BooleanSupplier condition) {
        if (!scene.world.runUntil(condition, Checks.RECOVERY_MILLIS)) {
            scene.cluster
                    .trace()
                    .report(
                            Invariant.THE_CLUSTER_RECOVERS,
                            calls.home(),
                            "The cluster is whole, but the group " + otherwise);
        }
    }
}
