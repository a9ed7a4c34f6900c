package dev.logwright.coordination.member;

import static dev.logwright.coordination.member.TestCluster.set;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.catalog.CatalogRules;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.StandaloneCatalog;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.LogConfig;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class JoiningTest {
    private static final CatalogRules RULES = new CatalogRules(5_000, Map.of());

    /** Gives broker 1 a past as a single broker, and returns what it was. */
    private static Cluster runAlone(TestCluster cluster) throws IOException {
        TestBroker broker = cluster.broker(1);
        var alone = new StandaloneCatalog(broker.boot(), broker.directory, 1, RULES);
        cluster.world.await(alone.start(state -> completedFuture(null)));
        cluster.world.await(
                alone.submit(new Change.Create("orders", 2, 1, List.of(), List.of(set("retention.ms", 5))), false));
        cluster.world.await(alone.submit(new Change.CreateInternal("__consumer_offsets", 1, 3, List.of()), false));
        UUID topicId = alone.cluster().topics().get("orders").id();
        cluster.world.await(
                broker.directory.openLog(new TopicPartition("orders", 0), topicId, LogConfig.DEFAULT, offline -> {}));
        cluster.world.await(broker.directory.close());
        broker.kill();
        return alone.cluster();
    }

    private static void assertImported(TestCluster cluster, Cluster alone) throws IOException {
        assertThat(cluster.view().id()).isEqualTo(alone.id());
        assertThat(cluster.view().topics().keySet()).isEqualTo(alone.topics().keySet());
        Topic orders = cluster.view().topics().get("orders");
        assertThat(orders.id()).isEqualTo(alone.topics().get("orders").id());
        assertThat(orders.settings()).isEqualTo(Map.of("retention.ms", "5"));
        assertThat(orders.partitions()).extracting(Placement::leader).containsExactly(1, 1);
        assertThat(cluster.broker(1).disk.list(TestBroker.DATA))
                .noneMatch(path -> path.toString().matches(".*\\.(stray|catalog)"));
    }

    @Test
    void aSingleBrokerFoundsAClusterWithItsIdAndTopics() throws IOException {
        var cluster = new TestCluster();
        Cluster alone = runAlone(cluster);

        cluster.start(1, 2);

        assertImported(cluster, alone);
        assertThat(cluster.broker(2).directory.clusterId()).isEqualTo(alone.id());
        assertThat(cluster.placement("__consumer_offsets").replicas()).containsExactly(1, 2);
    }

    @Test
    void theImportSurvivesALossOfPowerAtAnyMoment() throws IOException {
        boolean finished = false;
        for (int steps = 0; !finished; steps++) {
            var cluster = new TestCluster();
            Cluster alone = runAlone(cluster);
            var started = cluster.broker(1).start();
            for (int step = 0; step < steps; step++) {
                cluster.world.step();
            }
            finished = started.isDone();
            cluster.broker(1).process.cutPower();
            cluster.broker(1).disk.losePower();

            cluster.start(1);

            assertImported(cluster, alone);
        }
    }

    @Test
    void nobodyJoinsAHalfFinishedImport() throws IOException {
        var cluster = new TestCluster();
        runAlone(cluster);
        var unused = cluster.broker(1).start();
        cluster.world.runUntil(() -> cluster.zooKeeper.read(Layout.CLUSTER_ID).isPresent());
        cluster.broker(1).kill();

        assertThat(cluster.broker(2).refusalToStart()).contains("Broker 1 is still moving its topics");
    }

    @Test
    void aSingleBrokersTopicsCannotJoinAClusterThatExistsAndStayAsTheyWere() throws IOException {
        var cluster = new TestCluster();
        Cluster alone = runAlone(cluster);
        cluster.start(2);
        TestBroker broker = cluster.broker(1);

        assertThat(broker.refusalToStart()).contains("holds the topics of a single broker");

        assertThat(new StandaloneCatalog(broker.boot(), broker.directory, 1, RULES).cluster())
                .isEqualTo(alone);
        assertThat(cluster.zooKeeper.children(Layout.ADMITTED)).containsExactly("2");
    }

    @Test
    void aMembersDirectoryIsRefusedByAnyOtherZooKeeperAndWithoutOne() {
        var home = new TestCluster();
        home.start(1);
        home.broker(1).stop();
        var abroad = new TestCluster(Seed.value() + 1);
        TestBroker broker = abroad.broker(1);
        broker.disk = home.broker(1).disk;

        assertThat(broker.refusalToStart()).contains("this ZooKeeper holds no cluster");
        assertThat(abroad.zooKeeper.children("/")).isEmpty();
        abroad.start(2);
        assertThat(broker.refusalToStart())
                .contains("this ZooKeeper holds the cluster " + abroad.view().id());
        assertThatThrownBy(() -> new StandaloneCatalog(broker.boot(), broker.directory, 1, RULES))
                .hasMessageContaining("Set zookeeper.connect");
    }

    @Test
    void znodesOfAnotherProgramAreLeftAlone() {
        var cluster = new TestCluster();
        cluster.zooKeeper.write(new Op.Create("/config", "theirs", false));

        assertThat(cluster.broker(1).refusalToStart()).contains("Add a chroot");
        assertThat(cluster.zooKeeper.children("/")).containsExactly("config");
    }
}
