package dev.logwright.lab.demo;

import dev.logwright.clients.internal.group.Handover;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedMember;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chapter 8: consumers share a topic, and then they and their coordinator fail in turn. */
final class GroupsDemo implements ChapterDemo {
    @Override
    public void run(DemoContext context) {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 8: consumer groups");
        narrator.say(
                "Real brokers and consumers run here in the simulator, so the times are simulated and every run is the same."
                        + " Members send a heartbeat every second, and their sessions last ten.");
        assignors(narrator);
        departures(narrator);
        zombie(narrator);
        failover(narrator);
        duplicates(narrator);
    }

    private static void assignors(Narrator narrator) {
        narrator.heading("Who reads what");
        narrator.say("Ann and Bob share the six partitions of orders, and then Cy joins them.");
        var rows = new ArrayList<List<?>>();
        for (String assignor : List.of("range", "roundrobin", "cooperative-sticky")) {
            var group = new DemoGroup(6);
            String setting = "partition.assignment.strategy=" + assignor;
            SimulatedMember ann = group.start("ann", setting);
            SimulatedMember bob = group.start("bob", setting);
            group.settle(ann, bob);
            String before = shares(ann, bob);
            int generation = ann.generation();
            long stoppedBefore = stopped(ann, bob);
            Set<TopicPartition> anns = ann.owned();
            Set<TopicPartition> bobs = bob.owned();

            SimulatedMember cy = group.start("cy", setting);
            group.settle(ann, bob, cy);
            anns.removeAll(ann.owned());
            bobs.removeAll(bob.owned());
            int moved = anns.size() + bobs.size();
            rows.add(List.of(
                    assignor,
                    before,
                    shares(ann, bob, cy),
                    moved,
                    stopped(ann, bob) - stoppedBefore,
                    ann.generation() - generation));
        }
        narrator.table(List.of("assignor", "before", "after", "moved", "stopped", "rebalances"), rows);
    }

    private static void departures(Narrator narrator) {
        narrator.heading("Three ways to go");
        narrator.say("Bob goes away. How long is it until every partition has a reader again?");
        narrator.table(
                List.of("bob", "all are read again after", "rebalances"),
                List.of(
                        departure("closes his consumer", "", (group, bob) -> bob.leave()),
                        departure("is killed", "", (group, bob) -> bob.kill()),
                        departure("is static, and restarts in 2 s", "group.instance.id=bob", (group, bob) -> {
                            bob.kill();
                            group.cluster.advance(2_000);
                        })));
    }

    private static List<?> departure(String how, String bobsSettings, BiConsumer<DemoGroup, SimulatedMember> go) {
        var group = new DemoGroup(2);
        SimulatedMember ann = group.start("ann", "");
        SimulatedMember bob = group.start("bob", bobsSettings);
        group.settle(ann, bob);
        int generation = ann.generation();
        long began = group.cluster.world().now();
        go.accept(group, bob);
        if (bobsSettings.isEmpty()) {
            group.settle(ann);
        } else {
            group.settle(ann, group.start("bob-again", bobsSettings));
        }
        String took =
                String.format(Locale.ROOT, "%.1f s", (group.cluster.world().now() - began) / 1000.0);
        return List.of(how, took, ann.generation() - generation);
    }

    private static void zombie(Narrator narrator) {
        narrator.heading("A zombie");
        var group = new DemoGroup(1);
        var rows = new ArrayList<List<?>>();
        SimulatedMember ann = group.start("ann", "");
        group.writeAndAwaitCommit(10);
        String annsId = group.calls.describe().members().get(0).memberId();
        ann.pause();
        rows.add(List.of("ann reads 10 records, and freezes", ann.generation(), group.committed()));
        SimulatedMember bob = group.start("bob", "");
        group.writeAndAwaitCommit(40);
        rows.add(List.of("bob takes over, and reads 40 more", bob.generation(), group.committed()));
        ErrorCode answer = group.cluster
                .await(group.calls.commit(group.calls.coordinator(), ann.generation(), annsId, group.orders.get(0), 10))
                .orElseThrow();
        rows.add(List.of("a commit of 10 as ann gets " + answer, ann.generation(), group.committed()));
        narrator.table(List.of("event", "in generation", "committed"), rows);
    }

    private static void failover(Narrator narrator) {
        narrator.heading("The coordinator dies");
        var group = new DemoGroup(1);
        SimulatedMember ann = group.start("ann", "");
        var rows = new ArrayList<List<?>>();
        Consumer<String> note = event ->
                rows.add(List.of(event, group.calls.coordinator().host(), ann.generation(), group.committed()));
        group.writeAndAwaitCommit(10);
        note.accept("ann has read 10 records");
        SimulatedBroker first = group.calls.coordinator();
        first.kill();
        note.accept(first.host() + " is killed");
        group.writeAndAwaitCommit(10);
        note.accept("ann has read 10 more");
        narrator.table(List.of("event", "coordinator", "generation", "committed"), rows);
        narrator.say("The new coordinator leads %s, and learned all this by reading it.", group.calls.home());
    }

    private static void duplicates(Narrator narrator) {
        narrator.heading("What a group cannot do");
        narrator.say(
                "Process each record exactly once. Ann commits every five seconds, and is killed between two commits.");
        var group = new DemoGroup(1);
        SimulatedMember ann = group.start("ann", "enable.auto.commit=true");
        group.writeAndAwaitCommit(10);
        long end = group.write(5);
        group.cluster.await("ann to read them", () -> ann.reads().size() == end);
        ann.kill();
        SimulatedMember bob = group.start("bob", "");
        group.writeAndAwaitCommit(5);
        narrator.table(
                List.of("member", "processed offsets"),
                List.of(List.of("ann", offsets(ann)), List.of("bob", offsets(bob))));
        narrator.say(
                "Nothing was lost, but %d records were processed twice. To prevent that, the work and the commit must be one atomic step.",
                ann.reads().stream().filter(bob.reads()::contains).count());
    }

    private static String shares(SimulatedMember... members) {
        return Stream.of(members)
                .map(member -> member.host() + ":"
                        + member.owned().stream()
                                .map(each -> "" + each.partition())
                                .collect(Collectors.joining(",")))
                .collect(Collectors.joining(" "));
    }

    /** Counts the times that one of them has stopped reading a partition. */
    private static long stopped(SimulatedMember... members) {
        return Stream.of(members)
                .flatMap(member -> member.handovers().stream())
                .filter(handover -> handover.kind() != Handover.Kind.ASSIGNED)
                .mapToLong(handover -> handover.partitions().size())
                .sum();
    }

    private static String offsets(SimulatedMember member) {
        List<SimulatedMember.Read> reads = member.reads();
        return reads.get(0).offset() + " to " + reads.get(reads.size() - 1).offset();
    }
}
