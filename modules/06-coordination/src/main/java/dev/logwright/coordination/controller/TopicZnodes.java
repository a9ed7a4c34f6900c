package dev.logwright.coordination.controller;

import dev.logwright.broker.Refusal;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.znode.TopicOverrides;
import dev.logwright.coordination.znode.TopicPlan;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The znodes that make a topic, which come and go together, and the limits that ZooKeeper's largest message sets. */
final class TopicZnodes {
    /** Leaves room in a message for paths, settings and the fence. */
    private static final int MOST_BYTES = 1_000_000;

    private TopicZnodes() {}

    static List<Op> create(String name, TopicPlan plan, Map<String, String> settings) {
        return List.of(
                Op.Create.persistent(Layout.topic(name), Json.write(plan)),
                Op.Create.persistent(Layout.partitions(name), ""),
                Op.Create.persistent(Layout.config(name), Json.write(new TopicOverrides(settings))));
    }

    static List<Op> create(TopicPartition partition, PartitionState state) {
        return List.of(
                Op.Create.persistent(Layout.partition(partition), ""),
                Op.Create.persistent(Layout.state(partition), Json.write(state)));
    }

    /** The partitions' znodes must have gone first. */
    static List<Op> delete(String name) {
        return Stream.of(Layout.config(name), Layout.partitions(name), Layout.topic(name))
                .<Op>map(path -> new Op.Delete(path, Op.ANY_VERSION))
                .toList();
    }

    /** What a topic's name adds to the reply that lists all topics. */
    static int listedBytes(String name) {
        return Integer.BYTES + name.length();
    }

    /** A list of topics that ZooKeeper cannot send would leave every later controller unable to start. */
    static void requireListable(long listedBytes) {
        if (listedBytes > MOST_BYTES) {
            throw new Refusal(
                    ErrorCode.POLICY_VIOLATION,
                    "the names of all topics together would take more than " + MOST_BYTES
                            + " bytes, which is all that ZooKeeper can list");
        }
    }

    /** What these lists of replicas add to a topic's znode, as JSON: two brackets each, and a comma for each id. */
    static long assignedBytes(List<List<Integer>> assignment) {
        return assignment.stream()
                .mapToLong(replicas -> 2
                        + replicas.stream()
                                .mapToLong(id -> 1 + id.toString().length())
                                .sum())
                .sum();
    }

    static void requireStorable(long assignedBytes) {
        if (assignedBytes > MOST_BYTES) {
            throw new Refusal(
                    ErrorCode.POLICY_VIOLATION,
                    "the topic's assignment would take more than " + MOST_BYTES
                            + " bytes, which is all that a znode holds");
        }
    }
}
