package dev.logwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Violation;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.storage.Log;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteRecords;
import dev.logwright.wire.message.OffsetForLeaderEpoch;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The corners of replication that random runs reach seldom, or have no invariant for. */
class ReplicationTest {
    private final SimulatedCluster cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());

    @Test
    void deletedRecordsDoNotReturnWithTheNextLeader() {
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        writeOneBatch(orders, "a", "b", "c");
        deleteBefore(orders, 2);
        cluster.broker(2).kill();
        assertThat(cluster.read(orders)).containsOnlyKeys(2L);
    }

    @Test
    void followersCatchUpWithALeaderWhoseLogWasCutBackToOffsetsThatCompactionHadEmptied() {
        cluster.trace().expectLosses();
        var settings = SimulatedCluster.settings("cleanup.policy=compact min.cleanable.dirty.ratio=0.01 segment.ms=100"
                + " unclean.leader.election.enable=true min.insync.replicas=1");
        TopicPartition table =
                cluster.createTopic("table", List.of(List.of(2, 3)), settings).get(0);
        cluster.write(table, "key", "on both");
        cluster.broker(3).kill();
        for (int i = 0; i < 3; i++) {
            cluster.write(table, "key", "later");
            cluster.advance(2_000);
        }
        cluster.broker(2).kill();
        cluster.start(cluster.broker(3));
        cluster.leader(table);
        cluster.heal();
        var cutBack = cluster.broker(2).replica(table).orElseThrow().log();
        assertThat(cutBack.endOffset()).isOne();
        assertThat(cutBack.headerFrom(0)).isEmpty();

        cluster.broker(3).replaceDisk();
        cluster.await("broker 2 to lead", () -> cluster.decision(table).leader() == 2);
        cluster.heal();
        cluster.advance(10_000);

        assertThat(cluster.decision(table).inSync()).containsOnly(2, 3);
        assertThat(cluster.write(table, "key", "new")).isOne();
        cluster.healAndVerify();
    }

    @Test
    void anEmptyFollowerCopiesALogThatStartsInsideABatch() {
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        writeOneBatch(orders, "a", "b");
        writeOneBatch(orders, "c", "d", "e");
        deleteBefore(orders, 3);
        cluster.broker(3).replaceDisk();
        cluster.healAndVerify();
        cluster.await("the follower to trim its start", () -> log(3, orders).startOffset() == 3);
        assertThat(log(3, orders).endOffset()).isEqualTo(5);
    }

    @Test
    void anEmptyFollowerCopiesACompactedLogAndRecoversItAfterAKill() {
        var settings = SimulatedCluster.settings("cleanup.policy=compact segment.ms=1 min.cleanable.dirty.ratio=0");
        TopicPartition prices = cluster.createTopic("prices", List.of(List.of(2, 3, 1)), settings)
                .get(0);
        for (int i = 0; i < 20; i++) {
            cluster.write(prices, i % 7 == 3 ? "rare" + i : "common", "price " + i);
        }
        cluster.await("compaction", () -> Batches.from(log(2, prices), 0).size() < 8);
        cluster.broker(3).replaceDisk();
        cluster.heal();
        cluster.broker(3).kill();
        cluster.start(cluster.broker(3));
        assertThat(log(3, prices).endOffset()).as("recovery cut nothing").isEqualTo(20);
        cluster.healAndVerify();
    }

    @Test
    void aBrokerThatSleepsWhileAPartitionIsMovedAwayAndBackDoesNotReviveADeletedKey() {
        var settings = SimulatedCluster.settings(
                "cleanup.policy=compact segment.ms=1 min.cleanable.dirty.ratio=0 delete.retention.ms=500");
        TopicPartition customers = cluster.createTopic("customers", List.of(List.of(1, 2, 3)), settings)
                .get(0);
        cluster.write(customers, "customer", "an address");
        cluster.broker(3).stop();
        cluster.await("a clean stop", () -> !cluster.broker(3).isAlive());
        cluster.reassign(customers, List.of(1, 2));
        cluster.write(customers, "customer", null);
        for (int i = 0; i < 4; i++) {
            cluster.write(customers, "visits", Integer.toString(i));
            cluster.advance(2_000);
        }
        assertThat(cluster.read(customers).values()).extracting(Content::key).containsOnly("visits");

        cluster.reassign(customers, List.of(1, 2, 3));
        cluster.healAndVerify();
        assertThat(Batches.from(log(3, customers), 0))
                .flatMap(RecordBatch::records)
                .extracting(record -> Content.of(record).key())
                .containsOnly("visits");
    }

    @Test
    void aFollowerThatNeverSawADeletedBatchStillRecognizesItsRetry() {
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        var payment = List.of(new Content(null, "pay 10"));
        cluster.await(cluster.caller().produce(cluster.leader(orders), orders, payment, 42, 0));
        deleteBefore(orders, 1);
        cluster.broker(3).replaceDisk();
        cluster.heal();
        cluster.broker(2).kill();
        assertThat(cluster.leader(orders).id()).isEqualTo(3);
        var retry = cluster.await(cluster.caller().produce(cluster.broker(3), orders, payment, 42, 0));
        assertThat(retry.orElseThrow().baseOffset()).isZero();
    }

    @Test
    void aLeaderThatRestartsAloneStillShowsWhatWasCommitted() {
        TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
        cluster.write(orders, "a");
        for (int id = 3; id >= 1; id--) {
            SimulatedBroker broker = cluster.broker(id);
            broker.stop();
            cluster.await("a clean stop", () -> !broker.isAlive());
        }
        cluster.start(cluster.broker(1));
        assertThat(cluster.read(orders)).containsOnlyKeys(0L);
    }

    @Test
    void aConsumerCanAskWhereAnEpochEnded() {
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        writeOneBatch(orders, "a", "b");
        cluster.broker(2).kill();
        cluster.write(orders, "c");
        int now = cluster.decision(orders).leaderEpoch();

        assertThat(endOfEpoch(orders, now, 0).endOffset()).isEqualTo(2);
        assertThat(endOfEpoch(orders, now, now).endOffset()).isEqualTo(3);
        assertThat(endOfEpoch(orders, now, now + 1).endOffset()).isEqualTo(-1);
        assertThat(endOfEpoch(orders, 0, 0).error()).isEqualTo(ErrorCode.FENCED_LEADER_EPOCH);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void logsThatAreNewerThanZooKeepersBackupKeepTheirRecords(boolean trusted) {
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        var zooKeeper = cluster.world().zooKeeper();
        String backup = zooKeeper.read(Layout.state(orders)).orElseThrow().data();
        while (cluster.decision(orders).leaderEpoch() < 10) {
            cluster.leader(orders).kill();
            cluster.heal();
        }
        cluster.write(orders, "a");
        cluster.world().brokers().forEach(trusted ? SimulatedBroker::stop : SimulatedBroker::kill);
        cluster.advance(5_000);

        cluster.world().carryOnAfterViolations();
        zooKeeper.write(new Op.Update(Layout.state(orders), backup, Op.ANY_VERSION));
        cluster.heal();
        cluster.write(orders, "b");

        assertThat(cluster.read(orders).values()).containsExactly(new Content(null, "a"), new Content(null, "b"));
        assertThat(cluster.trace().violations())
                .as("only the restoration itself, which made an epoch fall")
                .extracting(Violation::invariant)
                .containsExactly(Invariant.ONE_RULER_PER_EPOCH);
    }

    private void writeOneBatch(TopicPartition partition, String... values) {
        var records =
                List.of(values).stream().map(value -> new Content(null, value)).toList();
        var answer = cluster.await(cluster.caller().produce(cluster.leader(partition), partition, records));
        assertThat(answer.orElseThrow().error()).isEqualTo(ErrorCode.NONE);
    }

    private void deleteBefore(TopicPartition partition, long offset) {
        var topic = new DeleteRecords.TopicRequest(
                partition.topic(), List.of(new DeleteRecords.PartitionRequest(0, offset)));
        var request = new DeleteRecords.Request(List.of(topic), 3_000);
        var answer = cluster.await(cluster.caller().call(cluster.leader(partition), DeleteRecords.API, request));
        assertThat(answer.orElseThrow().topics().get(0).partitions().get(0).lowWatermark())
                .isEqualTo(offset);
    }

    private OffsetForLeaderEpoch.PartitionResponse endOfEpoch(TopicPartition partition, int believed, int asked) {
        var topic = new OffsetForLeaderEpoch.TopicRequest(
                partition.topic(), List.of(new OffsetForLeaderEpoch.PartitionRequest(0, believed, asked)));
        var request = new OffsetForLeaderEpoch.Request(-1, List.of(topic));
        var answer = cluster.await(cluster.caller().call(cluster.leader(partition), OffsetForLeaderEpoch.API, request));
        return answer.orElseThrow().topics().get(0).partitions().get(0);
    }

    private Log log(int broker, TopicPartition partition) {
        return cluster.broker(broker).replica(partition).orElseThrow().log();
    }
}
