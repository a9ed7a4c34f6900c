package dev.logwright.cli.tools.reassign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.Escaping;
import dev.logwright.cli.tools.Numbers;
import dev.logwright.clients.Admin;
import dev.logwright.clients.Node;
import dev.logwright.clients.Reassignment;
import dev.logwright.pubsub.TopicPartition;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The five things that can be done with a plan, which gives each of some partitions its brokers. */
final class Moves {
    private final Admin admin;
    private final PrintWriter out;

    Moves(Admin admin, PrintWriter out) {
        this.admin = admin;
        this.out = out;
    }

    void generate(List<String> topics, List<Integer> brokers, boolean rackAware) {
        checkRunning(brokers);
        var racks = new TreeMap<Integer, String>();
        if (rackAware) {
            admin.describeCluster().nodes().forEach(node -> node.rack().ifPresent(rack -> racks.put(node.id(), rack)));
        }
        Map<TopicPartition, List<Integer>> current = withoutNewcomers(replicasOf(topics), admin.listReassignments());
        String proposal = PlanFile.format(Proposal.spread(current, brokers, racks));
        out.println("Current partition replica assignment");
        out.println(PlanFile.format(current));
        out.println();
        out.println("Proposed partition reassignment configuration");
        out.println(proposal);
    }

    void execute(Map<TopicPartition, List<Integer>> plan, boolean additional) {
        Map<TopicPartition, Reassignment> moving = admin.listReassignments();
        if (!additional && !moving.isEmpty()) {
            throw new CommandFailure("Some partitions are being moved already; wait for them, or add --additional.");
        }
        Map<TopicPartition, List<Integer>> current = withoutNewcomers(replicasIn(plan.keySet()), moving);
        // A broker that is down may keep a replica that it has, but one that is new to a partition has to copy it.
        var newcomers = new TreeSet<Integer>();
        plan.forEach((partition, brokers) -> brokers.stream()
                .filter(broker -> !requireNonNull(current.get(partition)).contains(broker))
                .forEach(newcomers::add));
        checkRunning(newcomers);
        out.println("Current partition replica assignment");
        out.println();
        out.println(PlanFile.format(current));
        out.println();
        out.println("Save this to use as the --reassignment-json-file option during rollback");
        admin.reassign(plan);
        out.println("Successfully started " + reassignmentsFor(plan.keySet(), " for "));
    }

    /** A move that is under way is no failure. One that has been cancelled, or never began, is. */
    void verify(Map<TopicPartition, List<Integer>> plan) {
        // In this order, a move that ends between the two questions is not taken for one that went wrong.
        Set<TopicPartition> moving = admin.listReassignments().keySet();
        var astray = new ArrayList<TopicPartition>();
        Map<TopicPartition, List<Integer>> current = replicasIn(plan.keySet());
        out.println("Status of partition reassignment:");
        current.forEach((partition, replicas) -> {
            List<Integer> wanted = requireNonNull(plan.get(partition));
            if (moving.contains(partition)) {
                out.println("Reassignment of partition " + partition + " is still in progress.");
            } else if (replicas.equals(wanted)) {
                out.println("Reassignment of partition " + partition + " is completed.");
            } else {
                astray.add(partition);
                out.println("There is no active reassignment of partition " + partition + ", but replica set is "
                        + Numbers.join(replicas) + " rather than " + Numbers.join(wanted) + ".");
            }
        });
        if (!astray.isEmpty()) {
            throw new CommandFailure(
                    "The plan is not being carried out for " + names(astray) + "; start it with --execute.");
        }
    }

    void cancel(Set<TopicPartition> partitions) {
        List<TopicPartition> moving = admin.listReassignments().keySet().stream()
                .filter(partitions::contains)
                .toList();
        if (moving.isEmpty()) {
            out.println("None of the specified partition reassignments are active.");
        } else {
            admin.cancelReassignments(moving);
            out.println("Successfully cancelled " + reassignmentsFor(moving, " for: "));
        }
    }

    void list() {
        Map<TopicPartition, Reassignment> moving = admin.listReassignments();
        out.println(moving.isEmpty() ? "No partition reassignments found." : "Current partition reassignments:");
        moving.forEach((partition, move) -> out.println(Escaping.of(partition + ":")
                + clause("replicas", move.replicas())
                + clause("adding", move.addingReplicas())
                + clause("removing", move.removingReplicas())));
    }

    private void checkRunning(Collection<Integer> brokers) {
        List<Integer> running =
                admin.describeCluster().nodes().stream().map(Node::id).toList();
        for (int broker : brokers) {
            if (!running.contains(broker)) {
                throw new CommandFailure("Broker " + broker + " is not running; those that are have the ids "
                        + Numbers.join(running) + ".");
            }
        }
    }

    private Map<TopicPartition, List<Integer>> replicasOf(List<String> topics) {
        var replicas = new TreeMap<TopicPartition, List<Integer>>();
        for (String topic : topics) {
            admin.describeTopic(topic)
                    .partitions()
                    .forEach(each -> replicas.put(new TopicPartition(topic, each.partition()), each.replicas()));
        }
        return replicas;
    }

    private Map<TopicPartition, List<Integer>> replicasIn(Set<TopicPartition> partitions) {
        var replicas = replicasOf(
                partitions.stream().map(TopicPartition::topic).distinct().toList());
        for (TopicPartition each : partitions) {
            if (!replicas.containsKey(each)) {
                throw new CommandFailure("The topic '" + each.topic() + "' has no partition " + each.partition() + ".");
            }
        }
        replicas.keySet().retainAll(partitions);
        return replicas;
    }

    /** While a partition moves it is listed with its old brokers and its new, which is no state to return to. */
    private static Map<TopicPartition, List<Integer>> withoutNewcomers(
            Map<TopicPartition, List<Integer>> replicas, Map<TopicPartition, Reassignment> moving) {
        moving.forEach((partition, move) -> replicas.computeIfPresent(
                partition,
                (same, brokers) -> brokers.stream()
                        .filter(broker -> !move.addingReplicas().contains(broker))
                        .toList()));
        return replicas;
    }

    private static String clause(String label, List<Integer> brokers) {
        return brokers.isEmpty() ? "" : " " + label + ": " + Numbers.join(brokers) + ".";
    }

    private static String reassignmentsFor(Collection<TopicPartition> partitions, String preposition) {
        return "partition reassignment" + (partitions.size() == 1 ? "" : "s") + preposition + names(partitions);
    }

    private static String names(Collection<TopicPartition> partitions) {
        return partitions.stream().map(TopicPartition::toString).collect(joining(","));
    }
}
