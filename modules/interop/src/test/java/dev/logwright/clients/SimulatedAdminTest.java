package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.logwright.clients.internal.admin.AdminCore;
import dev.logwright.clients.internal.admin.AdminSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.message.CreatePartitions;
import dev.logwright.wire.message.ElectLeaders;
import dev.logwright.wire.message.ListGroups;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Metadata;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The admin client's core in a simulated cluster, asked for something just as the broker that it needs dies. */
class SimulatedAdminTest {
    private static final String SETTINGS = "offsets.topic.num.partitions=1 offsets.topic.replication.factor=3";

    private final SimulatedCluster cluster =
            SimulatedCluster.start(Seed.value(), 3, SimulatedCluster.settings(SETTINGS));
    private final TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
    private final AdminCore admin = new AdminCore(
            cluster.newClient("admin"), AdminSettings.of(Map.of("bootstrap.servers", cluster.bootstrapServers())));

    @Test
    void aChangeFindsTheNextController() {
        cluster.controller().kill();

        cluster.await(admin.topics()
                .grow(new CreatePartitions.TopicRequest(
                        "orders", 2, List.of(new CreatePartitions.Assignment(List.of(3, 2, 1))))));

        assertThat(cluster.await(admin.topics().describe("orders")).partitions())
                .map(Metadata.PartitionResponse::leaderId)
                .containsExactly(2, 3);
    }

    @Test
    void aChangeGetsPastAControllerThatIsCutOffAndStillNamesItself() {
        cluster.await(admin.describeCluster());
        cluster.controller().isolate();

        cluster.await(admin.configs().alterTopic("orders", Map.of("retention.ms", "123456789"), List.of()));

        cluster.heal();
        assertThat(cluster.await(admin.configs().ofTopic("orders")))
                .map(config -> config.name() + "=" + config.value())
                .contains("retention.ms=123456789");
    }

    @Test
    void anOffsetComesFromTheNextLeader() {
        long last = cluster.write(orders, "paid");
        cluster.leader(orders).kill();

        assertThat(cluster.await(admin.offsets().find(List.of(orders), ListOffsets.LATEST)))
                .containsExactly(entry(orders, last + 1));
    }

    @Test
    void aGroupIsFoundAtItsNextCoordinator() {
        cluster.write(orders, "paid");
        cluster.await(admin.groups().alterOffsets("billing", Map.of(orders, 1L)));
        int first =
                cluster.await(admin.groups().describe("billing")).coordinator().nodeId();
        cluster.broker(first).kill();

        assertThat(cluster.await(admin.groups().offsets("billing"))).containsExactly(entry(orders, 1L));
        assertThat(cluster.await(admin.groups().describe("billing"))
                        .coordinator()
                        .nodeId())
                .isNotEqualTo(first);
        assertThat(cluster.await(admin.groups().list()))
                .map(ListGroups.Group::groupId)
                .containsExactly("billing");
    }

    @Test
    void aMissingTopicIsNotWaitedFor() {
        long before = cluster.world().now();

        assertThatThrownBy(() -> cluster.await(admin.topics().delete("nowhere")))
                .hasMessageEndingWith("Could not delete the topic 'nowhere': there is no topic 'nowhere'.");
        assertThat(cluster.world().now() - before).as("simulated milliseconds").isLessThan(1000);
    }

    @Test
    void anUncleanElectionRevivesAPartitionWhoseInSyncReplicasAreGone() {
        cluster.trace().expectLosses();
        TopicPartition pair = cluster.createTopic("pair", List.of(List.of(2, 3)), Map.of("min.insync.replicas", "1"))
                .get(0);
        cluster.broker(3).kill();
        cluster.write(pair, "only on broker 2");
        cluster.broker(2).kill();
        cluster.start(cluster.broker(3));
        cluster.await(
                "the partition to go offline", () -> cluster.decision(pair).leader() < 0);

        cluster.await(admin.replicas().elect(ElectLeaders.UNCLEAN, List.of(pair)));

        assertThat(cluster.leader(pair).id()).isEqualTo(3);
    }
}
