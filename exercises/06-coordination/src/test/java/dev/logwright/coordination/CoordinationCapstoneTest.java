package dev.logwright.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.clients.Admin;
import dev.logwright.clients.NewTopic;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whole clusters. The simulated ones check the invariants after every step, and end by looking for every record that was
 * acknowledged. The last runs on a real ZooKeeper.
 */
class CoordinationCapstoneTest {
    @Test
    void theFirstBrokerIsTheControllerAndAnotherFollowsIt() {
        var cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        assertThat(cluster.controller().id()).as("the first controller").isEqualTo(1);

        cluster.broker(1).kill();

        assertThat(cluster.controller().id()).as("the next controller").isIn(2, 3);
        assertThat(versionOf(Layout.CONTROLLER_EPOCH, cluster))
                .as("the controller epoch, after two elections")
                .isEqualTo(2);
    }

    @Test
    void aTopicIsSpreadOverBrokersAndRacks() {
        var cluster = new SimulatedCluster(Seed.value());
        for (String rack : List.of("east", "east", "west", "west")) {
            cluster.addBroker(Map.of("broker.rack", rack));
        }

        List<Decision> partitions = cluster.createTopic("orders", 4, 2, Map.of()).stream()
                .map(cluster::decision)
                .toList();

        assertThat(partitions.stream().map(Decision::leader))
                .as("the leaders of four partitions on four brokers")
                .containsExactlyInAnyOrder(1, 2, 3, 4);
        for (Decision partition : partitions) {
            assertThat(partition.replicas())
                    .as("%s needs one replica in the east (1 or 2) and one in the west", partition.partition())
                    .filteredOn(broker -> broker <= 2)
                    .hasSize(1);
        }
    }

    @Test
    void onlyAReplicaThatIsInSyncTakesOver() {
        var cluster = SimulatedCluster.start(Seed.value(), 4, Map.of());
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 4, 1);
        cluster.broker(3).kill();
        cluster.write(orders, "what broker 3 has missed");

        cluster.broker(2).kill();
        cluster.start(cluster.broker(3));

        assertThat(cluster.leader(orders).id())
                .as("the leader, when 2 is dead and 3 is behind")
                .isEqualTo(4);
        cluster.heal();
        cluster.electPreferredLeaders();
        assertThat(cluster.leader(orders).id())
                .as("the leader, after a preferred election")
                .isEqualTo(2);
        cluster.verify();
    }

    @Test
    void aBrokerThatRestartsAtOnceWaitsForItsOldRegistrationToGo() {
        var cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
        cluster.write(orders, "before");
        long oldEpoch = brokerEpoch(2, cluster);

        cluster.broker(2).kill();
        cluster.start(cluster.broker(2));

        assertThat(brokerEpoch(2, cluster))
                .as("the broker epoch must be that of a new znode")
                .isGreaterThan(oldEpoch);
        cluster.write(orders, "after");
        cluster.healAndVerify();
    }

    @Test
    void aControllerThatHasBeenReplacedChangesNothing() {
        var cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
        SimulatedBroker old = cluster.controller();

        // It decides that broker 3 is dead. While that write is on its way, there is another election.
        old.zooKeeper().hold(Traffic.REQUESTS);
        cluster.broker(3).stop();
        cluster.advance(100);
        cluster.world().zooKeeper().write(new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));
        cluster.await("another election", () -> versionOf(Layout.CONTROLLER_EPOCH, cluster) == 2);
        List<String> writers = new ArrayList<>();
        cluster.world().zooKeeper().observe(write -> writers.add(write.node()));
        old.zooKeeper().release(Traffic.REQUESTS);
        cluster.write(orders, "under the new controller");

        assertThat(writers).as("those whose writes were made in epoch 2").doesNotContain(old.host());
        cluster.healAndVerify();
    }

    @Test
    void aPartitionMovesToANewBrokerThoughZooKeeperLosesReplies() {
        var cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        TopicPartition orders = cluster.createPartition("orders", 1, 2);
        cluster.write(orders, "before the move");
        cluster.addBroker(Map.of());
        for (int lost = 0; lost < 2; lost++) {
            cluster.controller().zooKeeper().loseNextReplyTo(write -> true);
        }

        cluster.reassign(orders, List.of(4, 3));
        cluster.write(orders, "during the move");

        cluster.await(
                "the move to end", () -> cluster.decision(orders).replicas().equals(List.of(4, 3)));
        assertThat(versionOf(Layout.CONTROLLER_EPOCH, cluster))
                .as("the controller epoch: a lost reply is no reason to resign")
                .isEqualTo(1);
        cluster.healAndVerify();
    }

    @Test
    void brokersOnARealZooKeeperReplaceTheirController(@TempDir Path data) throws IOException {
        List<RunningServer> brokers = new ArrayList<>();
        try (var zooKeeper = RunningZooKeeper.start(data.resolve("zookeeper"))) {
            try {
                for (int id = 1; id <= 3; id++) {
                    brokers.add(RunningServer.start(new ServerSettings(Map.of(
                            "broker.id",
                            Integer.toString(id),
                            "listeners",
                            "PLAINTEXT://127.0.0.1:0",
                            "log.dirs",
                            data.resolve("broker-" + id).toString(),
                            "zookeeper.connect",
                            zooKeeper.address() + "/capstone"))));
                }
                RunningServer survivor = brokers.get(2);
                try (var admin =
                        new Admin(Map.of("bootstrap.servers", survivor.address().toString()))) {
                    admin.createTopic(new NewTopic("orders", 3, 3));
                }

                brokers.get(0).kill();

                await().atMost(Duration.ofSeconds(20))
                        .untilAsserted(
                                () -> expectWithoutBroker1(survivor.cluster().join()));
            } finally {
                brokers.forEach(RunningServer::kill);
            }
        }
    }

    private static void expectWithoutBroker1(Cluster cluster) {
        assertThat(cluster.brokers().stream().map(Node::id))
                .as("the brokers, after broker 1 has gone")
                .containsExactlyInAnyOrder(2, 3);
        assertThat(cluster.controller()).as("the controller").isIn(2, 3);
        assertThat(cluster.topics().get("orders").partitions().stream().map(Placement::leader))
                .as("the leaders")
                .isSubsetOf(2, 3);
    }

    private static int versionOf(String path, SimulatedCluster cluster) {
        return cluster.world().zooKeeper().read(path).orElseThrow().version();
    }

    private static long brokerEpoch(int broker, SimulatedCluster cluster) {
        return cluster.world()
                .zooKeeper()
                .read(Layout.broker(broker))
                .orElseThrow()
                .created();
    }
}
