package dev.logwright.simulator;

import static dev.logwright.simulator.world.PrivateApi.POLL;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Hold;
import dev.logwright.simulator.world.PrivateApi;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.storage.Log;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteRecords;
import dev.logwright.wire.message.Fetch;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** No client is told that an offset is gone while an election could bring it back. */
class StartOffsetTest {
    private final SimulatedCluster cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
    private final TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);

    StartOffsetTest() {
        List.of("a", "b", "c").forEach(value -> cluster.write(orders, value));
    }

    @Test
    void aConsumerGoesOnWhereItWasIfAChangeOfLeaderUndoesADeletion() {
        Hold news = holdAnswers(REPLICA_FETCH, 2);
        assertThat(deleteBefore(2)).isEqualTo(ErrorCode.REQUEST_TIMED_OUT);
        assertFetchWaits(1);

        cluster.broker(1).kill();
        news.drop();
        assertThat(cluster.leader(orders).id()).isEqualTo(2);
        assertThat(fetch(1).records().size()).isPositive();
    }

    @Test
    void anOffsetThatRetentionTookIsOutOfRangeOnceTheFollowersHaveDeletedItToo() {
        var settings = SimulatedCluster.settings("retention.ms=1000");
        TopicPartition brief = cluster.createTopic("brief", List.of(List.of(1, 2, 3)), settings)
                .get(0);
        cluster.write(brief, "a");
        cluster.advance(600);
        cluster.broker(2).pause();
        cluster.await("retention", () -> log(1, brief).startOffset() == 1);
        assertThat(fetch(brief, 0).error()).isEqualTo(ErrorCode.NONE);

        cluster.broker(2).resume();
        cluster.advance(1_000);
        assertThat(fetch(brief, 0).error()).isEqualTo(ErrorCode.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void withTooFewInSyncThoseThatDroppedOutAreWaitedFor() {
        cluster.broker(2).kill();
        cluster.broker(3).kill();
        awaitInSync(1);
        assertThat(deleteBefore(2)).isEqualTo(ErrorCode.REQUEST_TIMED_OUT);
        assertFetchWaits(1);

        cluster.start(cluster.broker(2));
        awaitInSync(2);
        cluster.advance(500);
        assertThat(fetch(1).error()).isEqualTo(ErrorCode.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void aFollowerThatMissedADeletionRejoinsOnlyAfterMakingIt() {
        cluster.broker(3).kill();
        awaitInSync(2);
        assertThat(deleteBefore(2)).isEqualTo(ErrorCode.NONE);

        Hold news = holdAnswers(REPLICA_FETCH, 3);
        cluster.start(cluster.broker(3));
        cluster.advance(1_000);
        assertThat(cluster.decision(orders).inSync()).doesNotContain(3);
        news.release();
        awaitInSync(3);
        assertThat(log(3, orders).startOffset()).isEqualTo(2);
    }

    @Test
    void aFollowerThatTheLeaderHasAskedToAddIsWaitedFor() {
        cluster.broker(3).kill();
        awaitInSync(2);
        Hold behind = holdAnswers(REPLICA_FETCH, 3);
        cluster.write(orders, "d");
        cluster.start(cluster.broker(3));
        cluster.advance(500);
        holdAnswers(POLL, 1);
        behind.release();
        awaitInSync(3);

        holdAnswers(REPLICA_FETCH, 3);
        assertThat(deleteBefore(2)).isEqualTo(ErrorCode.REQUEST_TIMED_OUT);
        assertFetchWaits(1);
    }

    @Test
    void idleFollowersHearOfADeletionWithoutWaitingForTheirFetchesToTimeOut() {
        var patient = SimulatedCluster.start(
                Seed.value(),
                3,
                SimulatedCluster.settings(
                        "replica.fetch.wait.max.ms=20000 replica.lag.time.max.ms=60000 replica.socket.timeout.ms=60000"));
        TopicPartition idle = patient.createPartition("idle", 1, 2, 3);
        patient.write(idle, "a");
        patient.advance(100);
        var unused = patient.caller().call(patient.leader(idle), DeleteRecords.API, deletion(idle, 1));
        patient.advance(500);
        assertThat(patient.broker(2).replica(idle).orElseThrow().startOffset()).isEqualTo(1);
    }

    private void assertFetchWaits(long offset) {
        Fetch.PartitionResponse answer = fetch(offset);
        assertThat(answer.error()).isEqualTo(ErrorCode.NONE);
        assertThat(answer.records().size()).isZero();
    }

    private Fetch.PartitionResponse fetch(long offset) {
        return fetch(orders, offset);
    }

    private Fetch.PartitionResponse fetch(TopicPartition partition, long offset) {
        return cluster.await(cluster.caller().fetch(cluster.leader(partition), partition, offset))
                .orElseThrow();
    }

    private ErrorCode deleteBefore(long offset) {
        var answer = cluster.caller().call(cluster.leader(orders), DeleteRecords.API, deletion(orders, offset));
        return cluster.await(answer)
                .orElseThrow()
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .error();
    }

    private static DeleteRecords.Request deletion(TopicPartition partition, long offset) {
        var part = new DeleteRecords.PartitionRequest(partition.partition(), offset);
        return new DeleteRecords.Request(
                List.of(new DeleteRecords.TopicRequest(partition.topic(), List.of(part))), 700);
    }

    private Hold holdAnswers(PrivateApi api, int caller) {
        return cluster.world()
                .network()
                .hold(cluster.world().calls().responses(api.key(), SimulatedBroker.hostOf(caller)));
    }

    private void awaitInSync(int count) {
        cluster.await(
                count + " in sync", () -> cluster.decision(orders).inSync().size() == count);
    }

    private Log log(int broker, TopicPartition partition) {
        return cluster.broker(broker).replica(partition).orElseThrow().log();
    }
}
