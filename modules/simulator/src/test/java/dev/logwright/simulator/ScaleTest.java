package dev.logwright.simulator;

import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.message.Poll;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.testkit.Seed;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Counts what brokers send each other, where that could grow faster than the work. */
class ScaleTest {
    private static final int WRITES = 50;

    private final SimulatedCluster cluster = SimulatedCluster.start(Seed.value(), 2, Map.of());

    @Test
    void idlePartitionsAddNothingToTheCostOfAWrite() {
        TopicPartition busy = cluster.createPartition("busy", 1, 2);
        long alone = fetchBytesDuring(() -> writeOneByOne(busy));

        cluster.createTopic("idle", Collections.nCopies(100, List.of(1, 2)), Map.of());
        cluster.advance(1_000);
        long began = cluster.world().now();
        long inCompany = fetchBytesDuring(() -> writeOneByOne(busy));
        long took = cluster.world().now() - began;
        // Half a second more, since the idle are answered that often, and the writes may have met one more such turn.
        long idling = fetchBytesDuring(() -> cluster.advance(took + 500));

        assertThat(inCompany - idling).isLessThan(2 * alone);
        cluster.healAndVerify();
    }

    @Test
    void aPartitionCostsNoMoreToStartFollowingAmongManyThanAmongFew() {
        long few = fetchBytesToCreate(30);
        long many = fetchBytesToCreate(300);

        assertThat(many).isLessThan(20 * few);
    }

    @Test
    void newsOfOnePartitionLeavesOutTheRestOfItsTopic() {
        assertThat(pollBytesToMoveOneOf(300)).isLessThan(2 * pollBytesToMoveOneOf(3));
        cluster.healAndVerify();
    }

    private long pollBytesToMoveOneOf(int partitions) {
        var topic = cluster.createTopic("of-" + partitions, Collections.nCopies(partitions, List.of(1)), Map.of());
        cluster.advance(1_000);
        return bytesDuring(Poll.API.key(), () -> {
            cluster.reassign(topic.get(1), List.of(2));
            cluster.advance(2_000);
            assertThat(cluster.leader(topic.get(1))).isEqualTo(cluster.broker(2));
        });
    }

    private long fetchBytesToCreate(int partitions) {
        return fetchBytesDuring(() -> {
            var topic =
                    cluster.createTopic("of-" + partitions, Collections.nCopies(partitions, List.of(1, 2)), Map.of());
            cluster.write(topic.get(partitions - 1), "last");
        });
    }

    private void writeOneByOne(TopicPartition partition) {
        for (int i = 0; i < WRITES; i++) {
            cluster.write(partition, "record " + i);
        }
    }

    private long fetchBytesDuring(Runnable work) {
        return bytesDuring(REPLICA_FETCH.key(), work);
    }

    private long bytesDuring(int apiKey, Runnable work) {
        String follower = cluster.broker(2).host();
        var calls = cluster.world().calls();
        var counted = calls.requests(apiKey, follower).or(calls.responses(apiKey, follower));
        var bytes = new AtomicLong();
        cluster.world()
                .network()
                .watch(packet ->
                        bytes.addAndGet(counted.test(packet) ? packet.bytes().remaining() : 0));
        work.run();
        return bytes.get();
    }
}
