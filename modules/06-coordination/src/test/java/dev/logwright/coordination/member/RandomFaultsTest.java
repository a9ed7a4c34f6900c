package dev.logwright.coordination.member;

import static dev.logwright.coordination.member.TestCluster.creation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Changes to topics amid faults of every kind that coordination meets. */
class RandomFaultsTest {
    private static final List<Integer> BROKERS = List.of(1, 2, 3, 4);

    @Property(tries = 12)
    void noBrokerEverGoesBackAndAllAgreeInTheEnd(@ForAll long seed) {
        var cluster = new TestCluster(seed);
        var random = new Random(seed);
        cluster.autoRebalance = true;
        cluster.start(1, 2, 3, 4);

        for (int turn = 0; turn < 150; turn++) {
            TestBroker broker = cluster.broker(1 + random.nextInt(BROKERS.size()));
            if (random.nextInt(3) == 0) {
                disturb(broker, random);
            } else if (broker.isRunning()) {
                var unused = broker.catalog.submit(someChange(random), false);
                proposeThatAllAreInSync(cluster, broker);
            }
            cluster.world.advance(random.nextBoolean() ? random.nextInt(20) : random.nextInt(1_000));
        }
        heal(cluster);

        for (int id : BROKERS) {
            TestBroker broker = cluster.broker(id);
            assertNeverWentBack(broker);
            assertThat(broker.catalog.cluster()).isEqualTo(cluster.view());
            assertThat(broker.logs()).isEqualTo(assignedTo(id, cluster.view()));
        }
        assertThat(cluster.view().brokers()).hasSameSizeAs(BROKERS);
        assertThat(partitionsOf(cluster.view()).values()).allSatisfy(partition -> {
            assertThat(partition.inSyncReplicas()).containsExactlyInAnyOrderElementsOf(partition.replicas());
            assertThat(partition.move()).isEqualTo(Placement.Move.NONE);
        });
        assertThat(cluster.zooKeeper.children(Layout.TOPICS))
                .containsExactlyElementsOf(cluster.view().topics().keySet());
        assertThat(cluster.zooKeeper.children(Layout.DELETED)).isEmpty();
    }

    private static void disturb(TestBroker broker, Random random) {
        switch (random.nextInt(9)) {
            case 0 -> restart(broker);
            case 1 -> broker.process.pause();
            case 2 -> broker.link.cut();
            case 3 -> broker.link.expireSessions();
            case 4 -> broker.link.loseReplies(0.5);
            case 5 -> broker.link.delay(Traffic.EVENTS, 2_000);
            default -> {
                broker.link.heal();
                broker.process.resume();
            }
        }
    }

    private static void restart(TestBroker broker) {
        assertNeverWentBack(broker);
        broker.kill();
        var unused = broker.start();
    }

    private static void heal(TestCluster cluster) {
        for (int id : BROKERS) {
            cluster.broker(id).link.heal();
            cluster.broker(id).process.resume();
        }
        cluster.world.advance(40_000);
        for (int round = 0; round < 5; round++) {
            BROKERS.forEach(id -> proposeThatAllAreInSync(cluster, cluster.broker(id)));
            cluster.outlastSessions();
        }
    }

    private static Change someChange(Random random) {
        String topic = "t" + random.nextInt(3);
        var shuffled = new ArrayList<>(BROKERS);
        Collections.shuffle(shuffled, random);
        return switch (random.nextInt(8)) {
            case 0 -> new Change.Delete(topic);
            case 1 -> new Change.Grow(topic, 2 + random.nextInt(3), List.of());
            case 2 ->
                new Change.Configure(
                        topic, false, List.of(TestCluster.set("min.insync.replicas", 1 + random.nextInt(3))));
            case 3, 4 -> new Change.Reassign(topic, 0, shuffled.subList(0, 1 + random.nextInt(3)));
            case 5 -> new Change.Reassign(topic, 0, null);
            default -> creation(topic, 1, 1 + random.nextInt(3));
        };
    }

    private static void proposeThatAllAreInSync(TestCluster cluster, TestBroker leader) {
        partitionsOf(leader.catalog.cluster()).forEach((id, partition) -> {
            List<ReplicaNews.Joiner> joiners = partition.replicas().stream()
                    .filter(replica -> !partition.inSyncReplicas().contains(replica)
                            && cluster.broker(replica).isRunning())
                    .map(replica -> new ReplicaNews.Joiner(
                            replica,
                            cluster.broker(replica).catalog.credentials().brokerEpoch()))
                    .toList();
            if (partition.leader() == leader.id && !joiners.isEmpty()) {
                UUID topicId = leader.catalog.cluster().topics().get(id.topic()).id();
                leader.send(new ReplicaNews.Proposal(id, topicId, partition.version(), partition.replicas(), joiners));
            }
        });
    }

    private static void assertNeverWentBack(TestBroker broker) {
        var latest = new TreeMap<String, Placement>();
        for (Cluster state : broker.shown) {
            partitionsOf(state).forEach((id, now) -> {
                Placement before = latest.put(state.topics().get(id.topic()).id() + "/" + id, now);
                if (before != null) {
                    assertThat(now.version()).isGreaterThanOrEqualTo(before.version());
                    assertThat(now.leaderEpoch())
                            .isGreaterThanOrEqualTo(before.leaderEpoch() + (now.leader() == before.leader() ? 0 : 1));
                }
            });
        }
    }

    private static List<String> assignedTo(int broker, Cluster state) {
        return partitionsOf(state).entrySet().stream()
                .filter(entry -> entry.getValue().replicas().contains(broker))
                .map(entry -> entry.getKey().toString())
                .toList();
    }

    private static SortedMap<TopicPartition, Placement> partitionsOf(Cluster state) {
        var partitions = new TreeMap<TopicPartition, Placement>();
        for (Topic topic : state.topics().values()) {
            for (int index = 0; index < topic.partitions().size(); index++) {
                partitions.put(
                        new TopicPartition(topic.name(), index),
                        topic.partitions().get(index));
            }
        }
        return partitions;
    }
}
