package dev.logwright.coordination.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.catalog.Change;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** ZooKeeper goes back to a backup from before the only replica of a partition moved from broker 2 to broker 3. */
class OlderBackupTest {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
    private static final List<String> PATHS = List.of(
            Layout.topic("orders"), Layout.partitions("orders"), Layout.partition(ORDERS), Layout.state(ORDERS));

    private final TestCluster cluster = new TestCluster();
    private final List<Op> restoration = new ArrayList<>();

    @BeforeEach
    void backUpAndThenMove() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 1, 2);
        for (String path : PATHS) {
            restoration.add(0, new Op.Delete(path, Op.ANY_VERSION));
            restoration.add(new Op.Create(
                    path, cluster.zooKeeper.read(path).orElseThrow().data(), false));
        }
        cluster.change(new Change.Reassign("orders", 0, List.of(3)));
        cluster.propose("orders", 2, 3);
        assertThat(cluster.broker(2).logs()).isEmpty();
    }

    @Test
    void aStartingBrokerKeepsTheOnlyCopyAndSaysWhatIsWrong() {
        stopAllAndRestore();

        assertThat(cluster.broker(3).refusalToStart()).contains("orders", "older backup", "plan-versions");
        assertThat(cluster.broker(3).logs()).containsExactly("orders-0");
    }

    @Test
    void anOperatorCanAcceptTheBackup() throws IOException {
        stopAllAndRestore();
        cluster.broker(2).disk.delete(TestBroker.DATA.resolve("plan-versions"));

        cluster.start(2);

        assertThat(cluster.placement("orders").leader()).isEqualTo(2);
    }

    @Test
    void aRunningBrokerStopsRatherThanRemoveTheOnlyCopy() {
        restoration.forEach(cluster.zooKeeper::write);
        cluster.zooKeeper.write(new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));

        assertThatThrownBy(cluster::settle).hasStackTraceContaining("older backup");
        assertThat(cluster.broker(3).logs()).containsExactly("orders-0");
    }

    @Test
    void aRunningBrokerStopsRatherThanIgnoreEveryControllerToCome() {
        Op dismissal = new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION);
        cluster.zooKeeper.write(dismissal);
        cluster.settle();

        cluster.zooKeeper.write(new Op.Delete(Layout.CONTROLLER_EPOCH, Op.ANY_VERSION));
        cluster.zooKeeper.write(new Op.Create(Layout.CONTROLLER_EPOCH, "", false), dismissal);

        assertThatThrownBy(cluster::settle).hasStackTraceContaining("controller epoch has fallen from 2 to 1");
    }

    private void stopAllAndRestore() {
        List.of(3, 2, 1).forEach(id -> cluster.broker(id).stop());
        restoration.forEach(cluster.zooKeeper::write);
    }
}
