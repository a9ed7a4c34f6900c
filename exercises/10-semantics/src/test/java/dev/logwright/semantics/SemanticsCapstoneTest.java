package dev.logwright.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.Content;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Your classes in three simulated brokers. */
class SemanticsCapstoneTest {
    @Test
    void everyBatchIsSentToTwoLeadersAndStoredOnce() {
        var cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        TopicPartition payments = cluster.createPartition("payments", 1, 2, 3);
        for (int sequence = 0; sequence < 3; sequence++) {
            var payment = List.of(new Content(null, "payment " + sequence));
            cluster.await(cluster.caller().produce(cluster.leader(payments), payments, payment, 7, sequence));
            cluster.leader(payments).kill();
            cluster.heal();
            var retry =
                    cluster.await(cluster.caller().produce(cluster.leader(payments), payments, payment, 7, sequence));
            assertThat(retry.orElseThrow().baseOffset()).isEqualTo(sequence);
        }
        assertThat(cluster.read(payments)).hasSize(3);
        cluster.verify();
    }
}
