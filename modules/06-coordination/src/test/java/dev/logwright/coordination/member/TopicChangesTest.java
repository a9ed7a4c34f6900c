package dev.logwright.coordination.member;

import static dev.logwright.coordination.member.TestCluster.creation;
import static dev.logwright.coordination.member.TestCluster.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.LogConfig;
import dev.logwright.wire.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopicChangesTest {
    private static final String OFFSETS = "__consumer_offsets";

    private final TestCluster cluster = new TestCluster();

    @Test
    void aChangeIsVisibleOnTheBrokerThatWasAskedAsSoonAsItIsAnswered() {
        cluster.start(1, 2, 3);
        TestBroker asked = cluster.broker(3);

        cluster.world.await(asked.catalog.submit(
                new Change.Create("orders", 2, 3, List.of(), List.of(set("retention.ms", 5))), false));

        assertThat(asked.catalog.cluster().topics().get("orders").settings()).isEqualTo(Map.of("retention.ms", "5"));
        assertThat(asked.logs()).containsExactly("orders-0", "orders-1");
    }

    @Test
    void ofTwoCreationsOfOneNameOneIsRefused() {
        cluster.start(1, 2);

        var outcomes = Futures.each(
                List.of(1, 2),
                id -> Refusal.answering(
                        () -> cluster.broker(id)
                                .catalog
                                .submit(creation("orders", 1, 1), false)
                                .thenApply(done -> ErrorCode.NONE),
                        Refusal::error));

        assertThat(cluster.world.await(outcomes))
                .containsExactlyInAnyOrder(ErrorCode.NONE, ErrorCode.TOPIC_ALREADY_EXISTS);
    }

    @Test
    void validatingChangesNothing() {
        cluster.start(1);

        cluster.world.await(cluster.broker(1).catalog.submit(creation("orders", 1, 1), true));

        assertThat(cluster.zooKeeper.children(Layout.TOPICS)).isEmpty();
    }

    @Test
    void impossibleChangesAreRefusedWithKafkasCodes() {
        cluster.start(1, 2);
        cluster.create("orders", 1, 1, 2);
        cluster.change(new Change.CreateInternal(OFFSETS, 2, 3, List.of()));
        var expected = new LinkedHashMap<Change, ErrorCode>();
        expected.put(creation("wide", 1, 3), ErrorCode.INVALID_REPLICATION_FACTOR);
        expected.put(creation("none", 1, 0), ErrorCode.INVALID_REPLICATION_FACTOR);
        expected.put(
                new Change.Create("odd", -1, -1, List.of(List.of(1), List.of(1, 2)), List.of()),
                ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        expected.put(new Change.Grow("orders", 2, List.of(List.of(1))), ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        expected.put(new Change.Grow("orders", 3, List.of(List.of(1, 2))), ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        expected.put(new Change.Reassign("orders", 0, List.of(1, 1)), ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        expected.put(new Change.Reassign("orders", 0, List.of(9)), ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        expected.put(new Change.Reassign("orders", 0, List.of()), ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        expected.put(new Change.Reassign("orders", 0, null), ErrorCode.NO_REASSIGNMENT_IN_PROGRESS);
        expected.put(new Change.Reassign("orders", 1, List.of(1)), ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        expected.put(new Change.Elect("orders", -1, false), ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        expected.put(new Change.Delete(OFFSETS), ErrorCode.INVALID_TOPIC_EXCEPTION);
        expected.put(new Change.Grow(OFFSETS, 9, List.of()), ErrorCode.INVALID_TOPIC_EXCEPTION);

        expected.forEach((change, error) -> assertThat(
                        cluster.refusalOf(cluster.broker(2).catalog.submit(change, false))
                                .error())
                .as("%s", change)
                .isEqualTo(error));
    }

    @Test
    void topicsAreRefusedBeforeZooKeeperCouldNoLongerListThem() {
        cluster.keepsLogs = false;
        cluster.start(1, 2);
        List<String> names = IntStream.range(1_000, 5_000)
                .mapToObj(number -> "n".repeat(245) + number)
                .toList();

        var outcomes = Futures.each(
                names,
                name -> Refusal.answering(
                        () -> cluster.broker(2)
                                .catalog
                                .submit(creation(name, 1, 1), false)
                                .thenApply(done -> ErrorCode.NONE),
                        Refusal::error));
        assertThat(cluster.world.await(outcomes)).containsOnly(ErrorCode.NONE, ErrorCode.POLICY_VIOLATION);
        cluster.broker(1).stop();
        cluster.outlastSessions();

        assertThat(cluster.view().controller()).isEqualTo(2);
        assertThat(cluster.view().topics()).hasSize(1_000_000 / 253);
    }

    @Test
    void manySmallTopicsAreSpreadEvenlyAndAcrossRacks() {
        cluster.keepsLogs = false;
        IntStream.rangeClosed(1, 6).forEach(id -> cluster.broker(id).rack = "rack" + id % 3);
        cluster.start(1, 2, 3, 4, 5, 6);

        cluster.world.await(Futures.each(
                IntStream.range(0, 60).boxed().toList(),
                number -> cluster.anyBroker().catalog.submit(creation("t" + number, 1, 3), false)));

        List<Placement> all = cluster.view().topics().values().stream()
                .map(topic -> topic.partitions().get(0))
                .toList();
        assertThat(all)
                .allMatch(partition -> partition.replicas().stream()
                                .map(id -> id % 3)
                                .distinct()
                                .count()
                        == 3);
        for (int id = 1; id <= 6; id++) {
            int broker = id;
            assertThat(all)
                    .filteredOn(partition -> partition.leader() == broker)
                    .hasSize(10);
            assertThat(all)
                    .filteredOn(partition -> partition.replicas().contains(broker))
                    .hasSizeBetween(29, 31);
        }
    }

    @Test
    void aTopicThatCanBeSharedEquallyIs() {
        cluster.keepsLogs = false;
        cluster.start(1, 2, 3, 4, 5);

        for (int replicas = 1; replicas <= 5; replicas++) {
            cluster.change(creation("t" + replicas, 10, replicas));

            List<Placement> partitions =
                    cluster.view().topics().get("t" + replicas).partitions();
            for (int broker : List.of(1, 2, 3, 4, 5)) {
                assertThat(partitions)
                        .filteredOn(partition -> partition.leader() == broker)
                        .hasSize(2);
                assertThat(partitions)
                        .filteredOn(partition -> partition.replicas().contains(broker))
                        .hasSize(2 * replicas);
            }
        }
    }

    @Test
    void whatOneBrokerLeadsIsSharedOutWhenItDies() {
        cluster.keepsLogs = false;
        cluster.start(1, 2, 3);
        cluster.create("earlier", 1, 1);
        cluster.change(creation("orders", 60, 3));

        cluster.broker(3).stop();

        assertThat(cluster.view().topics().get("orders").partitions())
                .filteredOn(partition -> partition.leader() == 1)
                .hasSizeBetween(22, 38);
    }

    @Test
    void anInternalTopicCountsBrokersThatAreDownAndGrowsWithTheCluster() {
        cluster.start(1, 2);
        cluster.broker(2).stop();

        cluster.change(new Change.CreateInternal(OFFSETS, 4, 3, List.of()));
        assertThat(cluster.view().topics().get(OFFSETS).partitions()).allSatisfy(partition -> {
            assertThat(partition.replicas()).containsExactlyInAnyOrder(1, 2);
            assertThat(partition.inSyncReplicas()).containsExactly(1);
        });
        cluster.start(3, 4);

        assertThat(cluster.placement(OFFSETS).replicas()).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void aMoveOutlivesTheControllerAndEndsWhenTheNewReplicaIsInSync() {
        cluster.start(1, 2, 3, 4);
        cluster.create("orders", 2, 2, 3);

        cluster.change(new Change.Reassign("orders", 0, List.of(4, 3)));
        cluster.broker(1).stop();
        assertThat(cluster.placement("orders").move()).isEqualTo(new Placement.Move(List.of(4), List.of(2)));
        assertThat(cluster.placement("orders").leader()).isEqualTo(2);
        cluster.propose("orders", 2, 3, 4);

        assertThat(cluster.state("orders"))
                .isEqualTo(new PartitionState(List.of(4, 3), null, 4, 1, List.of(4, 3), List.of(), List.of(), 2));
        assertThat(cluster.broker(2).logs()).isEmpty();
    }

    @Test
    void aCancelledMoveLeavesThePartitionAsItWasButInAnEpochThatVoidsOldFetches() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 2, 2, 1);
        PartitionState before = cluster.state("orders");
        cluster.change(new Change.Reassign("orders", 0, List.of(3)));
        assertThat(cluster.placement("orders").minInSync()).isEqualTo(1);

        cluster.change(new Change.Reassign("orders", 0, null));

        assertThat(cluster.state("orders")).isEqualTo(before.withLeaderEpoch(1));
        assertThat(cluster.broker(3).logs()).isEmpty();
    }

    @Test
    void aBrokerThatWasDownRemovesWhatWasDeletedOrMovedAndNothingElse() throws IOException {
        cluster.start(1, 2);
        Stream.of("deleted", "remade", "moved", "kept").forEach(topic -> cluster.create(topic, 1, 1, 2));
        TestBroker away = cluster.broker(2);
        cluster.world.await(away.directory.openLog(
                new TopicPartition("stranger", 0), new UUID(7, 7), LogConfig.DEFAULT, offline -> {}));
        away.stop();
        cluster.change(new Change.Delete("deleted"));
        cluster.change(new Change.Delete("remade"));
        cluster.create("remade", 1, 1, 2);
        cluster.change(new Change.Reassign("moved", 0, List.of(1)));
        cluster.broker(1).stop();
        cluster.start(1);
        assertThat(cluster.zooKeeper.children(Layout.DELETED)).hasSize(2);

        cluster.start(2);

        assertThat(away.logs()).containsExactly("kept-0", "remade-0", "stranger-0");
        assertThat(away.disk.list(TestBroker.DATA))
                .noneMatch(path -> path.toString().endsWith(".stray"));
        assertThat(cluster.zooKeeper.children(Layout.DELETED)).isEmpty();
    }

    @Test
    void anOldTombstoneDoesNotTouchTheTopicThatHasItsNameNow() throws IOException {
        cluster.start(1, 2, 3);
        cluster.create("orders", 1, 2);
        cluster.broker(3).stop();
        var deleting = cluster.anyBroker().catalog.submit(new Change.Delete("orders"), false);
        cluster.create("orders", 1, 2);
        assertThat(deleting).isCompleted();
        Path keepsake = TestBroker.DATA.resolve("orders-0").resolve("keepsake");
        cluster.broker(2).disk.open(keepsake).close();

        cluster.broker(2).stop();
        cluster.start(2);

        assertThat(cluster.zooKeeper.children(Layout.DELETED)).hasSize(1);
        assertThat(cluster.broker(2).disk.exists(keepsake)).isTrue();
    }

    @Test
    void aTopicThatZooKeeperHasMerelyLostCostsNoLog() {
        cluster.start(1, 2);
        cluster.create("orders", 1, 2);
        var partition = new TopicPartition("orders", 0);
        Stream.of(
                        Layout.state(partition),
                        Layout.partition(partition),
                        Layout.partitions("orders"),
                        Layout.topic("orders"),
                        Layout.CONTROLLER)
                .forEach(path -> cluster.zooKeeper.write(new Op.Delete(path, Op.ANY_VERSION)));

        assertThatThrownBy(cluster::settle).hasStackTraceContaining("The topic orders is gone from ZooKeeper");
        cluster.broker(2).kill();
        cluster.start(2);

        assertThat(cluster.broker(2).logs()).containsExactly("orders-0");
    }
}
