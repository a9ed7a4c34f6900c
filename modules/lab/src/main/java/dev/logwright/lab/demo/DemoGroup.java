package dev.logwright.lab.demo;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.GroupCalls;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.SimulatedMember;
import java.util.List;

/** One consumer group on three simulated brokers of its own, reading the topic orders. */
final class DemoGroup {
    private static final long SEED = 8;
    private static final String ID = "billing";

    final SimulatedCluster cluster = SimulatedCluster.start(SEED, 3, SimulatedCluster.settings(""));
    final List<TopicPartition> orders;
    final GroupCalls calls;

    private int written;

    DemoGroup(int partitions) {
        orders = cluster.createTopic("orders", partitions, 3, SimulatedCluster.settings(""));
        calls = new GroupCalls(cluster, ID);
    }

    SimulatedMember start(String name, String settings) {
        return new SimulatedMember(
                cluster,
                name,
                List.of("orders"),
                "group.id=" + ID + " client.id=" + name
                        + " session.timeout.ms=10000 heartbeat.interval.ms=1000 max.poll.interval.ms=30000 "
                        + settings);
    }

    /** Waits until these members have all the partitions. */
    void settle(SimulatedMember... members) {
        cluster.await("the members to share the partitions", () -> SimulatedMember.share(List.of(members), orders));
    }

    /** Adds records to the first partition, and returns where it then ends. */
    long write(int records) {
        for (int i = 0; i < records; i++) {
            cluster.write(orders.get(0), "order " + written++);
        }
        return written;
    }

    void writeAndAwaitCommit(int records) {
        calls.awaitCommitted(orders.get(0), write(records));
    }

    long committed() {
        return calls.committed(orders.get(0));
    }
}
