package dev.logwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** No checksum covers a batch's leader epoch, so a decaying disk can make the epochs of a log fall. */
class DamagedEpochTest {
    private static final Path DIRECTORY = Path.of("/data/orders-0");
    private static final int EPOCH_AT = 12;

    private final SimulatedCluster cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());

    @Test
    void theReplicaGoesOfflineUntilItIsCopiedAfreshAndItsBrokerGoesOn() throws IOException {
        TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
        List.of("a", "b", "c").forEach(value -> cluster.write(orders, value));
        SimulatedBroker third = cluster.broker(3);
        stop(third);
        third.disk().flipByte(DIRECTORY.resolve("00000000000000000000.log"), EPOCH_AT + 3);

        cluster.start(third);
        cluster.advance(10_000);

        assertThat(third.isServing()).isTrue();
        assertThat(third.replica(orders).orElseThrow().log().offlineReason())
                .hasValue("the leader epoch falls from 255 to 0 at offset 1");
        assertThat(cluster.write(orders, "d")).isEqualTo(3);

        stop(third);
        for (Path file : third.disk().list(DIRECTORY)) {
            third.disk().delete(file);
        }
        third.disk().delete(DIRECTORY);
        cluster.healAndVerify();
    }

    private void stop(SimulatedBroker broker) {
        broker.stop();
        cluster.await("a clean stop", () -> !broker.isAlive());
    }
}
