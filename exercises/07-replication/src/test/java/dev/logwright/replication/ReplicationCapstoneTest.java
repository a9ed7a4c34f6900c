package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Your classes in three simulated brokers. The simulator also checks its invariants after every step. */
class ReplicationCapstoneTest {
    private static final short ACKS_1 = 1;
    private static final short ACKS_ALL = -1;

    private SimulatedCluster cluster;
    private TopicPartition orders;
    private SimulatedBroker leader;

    @BeforeEach
    void start() {
        cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        orders = cluster.createPartition("orders", 2, 3, 1);
        cluster.write(orders, "first");
        leader = cluster.leader(orders);
    }

    @Test
    void whatWasAcknowledgedOutlivesEachBrokersDiskInTurn() {
        for (int id = 1; id <= 3; id++) {
            cluster.write(orders, "before " + id);
            cluster.broker(id).replaceDisk();
            cluster.write(orders, "without " + id);
            cluster.heal();
        }
        assertThat(values()).contains("first", "before 1", "without 1", "before 2", "before 3", "without 3");
        cluster.verify();
    }

    @Test
    void aSlowFollowerIsDroppedAndComesBack() {
        var cut = cluster.world()
                .network()
                .hold(packet -> packet.from().equals("broker3") && packet.to().equals("broker2"));
        cluster.write(orders, "second");
        assertThat(cluster.decision(orders).inSync())
                .as("the write was acknowledged once the follower had been dropped")
                .containsExactlyInAnyOrder(1, 2);

        cut.release();
        cluster.await(
                "the follower to rejoin",
                () -> cluster.decision(orders).inSync().contains(3));
        cluster.healAndVerify();
    }

    @Test
    void aLeaderThatIsAloneRefusesAcksAllAndShowsNothingNew() {
        cluster.broker(1).kill();
        cluster.broker(3).kill();
        cluster.await(
                "the set to shrink", () -> cluster.decision(orders).inSync().size() == 1);
        cluster.advance(500);

        assertThat(send("refused", ACKS_ALL)).isEqualTo(ErrorCode.NOT_ENOUGH_REPLICAS);
        assertThat(send("at its own risk", ACKS_1)).isEqualTo(ErrorCode.NONE);
        assertThat(values()).as("one copy is not committed").containsExactly("first");

        cluster.healAndVerify();
        assertThat(values()).containsExactly("first", "at its own risk");
    }

    @Test
    void aDeposedLeaderCutsOffWhatOnlyItHad() {
        leader.isolate();
        assertThat(send("doomed", ACKS_1)).isEqualTo(ErrorCode.NONE);
        cluster.await("a new leader", () -> cluster.decision(orders).leader() == 3);
        assertThat(cluster.write(orders, "second"))
                .as("the offset is given out again")
                .isEqualTo(1);

        cluster.heal();
        cluster.broker(3).stop();
        cluster.await(
                "the old leader to lead again", () -> cluster.decision(orders).leader() == leader.id());
        assertThat(values()).containsExactly("first", "second");
        cluster.healAndVerify();
    }

    private ErrorCode send(String value, short acks) {
        return cluster.await(cluster.caller().produce(leader, orders, List.of(new Content(null, value)), acks))
                .orElseThrow()
                .error();
    }

    private List<String> values() {
        return cluster.read(orders).values().stream().map(Content::value).toList();
    }
}
