package dev.logwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Hold;
import dev.logwright.simulator.world.PrivateApi;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PendingOffsetTest {
    @Test
    void anOffsetIsWithheldWhileATransactionsCommitIsStillOnItsWayToTheReplicas() {
        var cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
        var group = new GroupCalls(cluster, "billing");
        TransactionCalls.home(cluster);
        cluster.heal();
        var teller = new TransactionCalls(cluster, "teller", "teller", 10_000);
        assertThat(cluster.await(teller.init())).isEqualTo(ErrorCode.NONE);
        assertThat(cluster.await(teller.addOffsets("billing"))).isEqualTo(ErrorCode.NONE);

        SimulatedBroker coordinator = group.coordinator();
        Hold copying = cluster.world()
                .network()
                .hold(packet -> cluster.world()
                        .calls()
                        .responses(PrivateApi.REPLICA_FETCH.key(), packet.to())
                        .test(packet));
        var commit = teller.commitOffset("billing", -1, "", orders, 5);
        cluster.advance(200);
        assertThat(commit).isNotDone();
        assertThat(cluster.await(group.fetchStable(coordinator, orders))
                        .orElseThrow()
                        .error())
                .isEqualTo(ErrorCode.UNSTABLE_OFFSET_COMMIT);

        copying.release();
        assertThat(cluster.await(commit)).isEqualTo(ErrorCode.NONE);
        assertThat(cluster.await(teller.end(true))).isEqualTo(ErrorCode.NONE);
        group.awaitCommitted(orders, 5);
        cluster.healAndVerify();
    }
}
