package dev.logwright.coordination.member;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;
import static dev.logwright.coordination.member.TestCluster.creation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.Futures;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.message.ChangeEntry;
import dev.logwright.coordination.message.Forward;
import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.message.Position;
import dev.logwright.coordination.message.Report;
import dev.logwright.coordination.znode.ClusterId;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MembershipTest {
    private final TestCluster cluster = new TestCluster();

    @Test
    void brokersFindEachOtherAndTheFirstIsTheController() {
        cluster.start(2, 1, 3);

        for (int id = 1; id <= 3; id++) {
            Cluster seen = cluster.broker(id).catalog.cluster();
            assertThat(seen.controller()).isEqualTo(2);
            assertThat(seen.brokers()).extracting(Node::id).containsExactly(1, 2, 3);
            assertThat(seen.id())
                    .isEqualTo(cluster.znode(Layout.CLUSTER_ID, ClusterId.class).id());
        }
        assertThat(cluster.zooKeeper.read(Layout.CONTROLLER).orElseThrow().data())
                .isEqualTo(
                        "{\"version\":1,\"broker_id\":2,\"address\":{\"host\":\"broker2\",\"port\":9092},\"epoch\":1}");
    }

    @Test
    void brokersThatStartTogetherFoundOneCluster() {
        var starts = Futures.each(List.of(1, 2, 3), id -> cluster.broker(id).start());
        cluster.world.await(starts);
        cluster.settle();

        assertThat(cluster.view().brokers()).hasSize(3);
        assertThat(cluster.broker(3).directory.clusterId())
                .isEqualTo(cluster.broker(1).directory.clusterId());
        assertThat(cluster.controller().epoch()).isEqualTo(1);
    }

    @Test
    void aSecondBrokerWithTheSameIdIsRefusedAndTheFirstCarriesOn() {
        cluster.start(1);
        cluster.create("orders", 1, 1);
        Placement before = cluster.placement("orders");

        assertThat(new TestBroker(cluster, 1, "twin").refusalToStart())
                .contains("Another broker with the id 1 is running");
        assertThat(cluster.placement("orders")).isEqualTo(before);
    }

    @Test
    void anUnreachableZooKeeperIsNamed() {
        cluster.zooKeeper.stop();

        assertThat(cluster.broker(1).refusalToStart()).contains("Cannot reach ZooKeeper", "zookeeper.connect");
    }

    @Test
    void aControllerThatCannotBeReachedIsNamed() {
        cluster.start(1);
        cluster.network.faults().hold(packet -> true);

        assertThat(cluster.broker(2).refusalToStart()).contains("broker 1", "broker1:9092", "advertised.listeners");
    }

    @Test
    void aChangeThatTimesOutWhileZooKeeperIsAwaySaysSo() {
        cluster.start(1, 2);
        cluster.zooKeeper.stop();

        assertThat(cluster.refusalOf(creation("later", 1, 1)).reason()).contains("cannot reach ZooKeeper");
    }

    @Test
    void aBounceThatTheControllerNeverSawStillEndsTheOldLife() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 1, 2, 3);
        long oldEpoch = cluster.broker(2).catalog.credentials().brokerEpoch();

        cluster.broker(1).link.hold(Traffic.EVENTS);
        cluster.broker(2).kill();
        var started = cluster.broker(2).start();
        cluster.outlastSessions();
        assertThat(cluster.broker(2).shown)
                .as("it is shown nothing until it is admitted")
                .isEmpty();
        cluster.broker(1).link.release(Traffic.EVENTS);
        cluster.world.await(started);

        assertThat(cluster.broker(2).catalog.credentials().brokerEpoch()).isGreaterThan(oldEpoch);
        Placement first = cluster.broker(2)
                .shown
                .get(0)
                .topics()
                .get("orders")
                .partitions()
                .get(0);
        assertThat(first.leader()).isEqualTo(3);
        assertThat(first.inSyncReplicas()).containsExactly(3);
    }

    @Test
    void nothingChangesWhileZooKeeperIsAway() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 2, 2, 3, 1);
        Cluster before = cluster.view();

        cluster.zooKeeper.stop();
        var creating = cluster.broker(2).catalog.submit(creation("later", 1, 3), false);
        cluster.world.advance(1_000);
        assertThat(cluster.view()).isSameAs(before);
        cluster.zooKeeper.start();
        cluster.world.await(creating);
        cluster.settle();

        assertThat(cluster.view().topics().get("orders"))
                .isSameAs(before.topics().get("orders"));
        assertThat(cluster.controller().epoch()).isEqualTo(1);
    }

    @Test
    void everyoneRegistersAgainAfterALongOutageAndIsStillTrusted() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 2, 1, 2, 3);

        cluster.zooKeeper.stop();
        cluster.world.advance(20_000);
        cluster.zooKeeper.start();
        cluster.world.advance(20_000);

        assertThat(cluster.view().brokers()).hasSize(3);
        assertThat(cluster.placement("orders").leader()).isNotEqualTo(NO_LEADER);
        assertThat(cluster.state("orders").lastKnown()).isEmpty();
    }

    @Test
    void aLeaderCutOffFromZooKeeperLearnsThatItWasReplaced() {
        cluster.start(1, 2);
        cluster.create("orders", 1, 2, 1);

        cluster.broker(2).link.cut();
        cluster.outlastSessions();

        assertThat(cluster.broker(2)
                        .catalog
                        .cluster()
                        .topics()
                        .get("orders")
                        .partitions()
                        .get(0)
                        .leader())
                .isEqualTo(1);
    }

    @Test
    void aRegistrationDeletedByHandIsMadeAgain() {
        cluster.start(1, 2);

        cluster.zooKeeper.write(
                new Op.Delete(Layout.broker(2), Op.ANY_VERSION), new Op.Create(Layout.BROKERS + "/junk", "?", false));
        cluster.settle();

        assertThat(cluster.view().brokers()).extracting(Node::id).containsExactly(1, 2);
    }

    @Test
    void aCallerWithoutTheSecretIsToldNothing() {
        cluster.start(1);
        Credentials real = cluster.broker(1).catalog.credentials();
        var guess = new Credentials(1, real.brokerEpoch(), "guess");
        var deletion = new Forward.Item(new UUID(1, 1), false, ChangeEntry.of(new Change.Delete("orders")));
        var line = cluster.world.await(ClientConnection.open(
                cluster.world, cluster.network, cluster.controller().address(), "test", 1_000));

        assertThat(List.of(
                        cluster.world
                                .await(line.send(Poll.API, new Poll.Request(guess, Position.NOWHERE, 0)))
                                .error(),
                        cluster.world
                                .await(line.send(
                                        Report.API, new Report.Request(guess, true, List.of(), List.of(), List.of())))
                                .error(),
                        cluster.world
                                .await(line.send(Forward.API, new Forward.Request(guess, List.of(deletion))))
                                .error()))
                .containsOnly(ErrorCode.CLUSTER_AUTHORIZATION_FAILED);
        assertThat(cluster.world
                        .await(line.send(Poll.API, new Poll.Request(real, Position.NOWHERE, 0)))
                        .brokers())
                .hasSize(1);
    }

    @Test
    void aZnodeInANewerFormatIsRefused() {
        cluster.start(1);
        cluster.create("orders", 1, 1);
        cluster.broker(1).stop();
        cluster.zooKeeper.write(new Op.Update(Layout.topic("orders"), "{\"version\":2}", Op.ANY_VERSION));

        assertThat(cluster.broker(1).refusalToStart()).contains("/brokers/topics/orders is in format 2");
        assertThat(cluster.broker(1).logs()).containsExactly("orders-0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "nonsense", "{\"version\":1}", "{\"version\":1,\"config\":{\"retention.ms\":\"soon\"}}"})
    void aDamagedZnodeIsNamed(String data) {
        cluster.start(1);
        cluster.create("orders", 1, 1);
        cluster.broker(1).stop();
        cluster.zooKeeper.write(new Op.Update(Layout.config("orders"), data, Op.ANY_VERSION));

        assertThat(cluster.broker(1).refusalToStart()).startsWith("The znode /config/topics/orders ");
    }
}
