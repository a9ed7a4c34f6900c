package dev.logwright.coordination.member;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;
import static dev.logwright.coordination.member.TestCluster.creation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.message.Position;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.simulated.Traffic;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControllerFailOverTest {
    private final TestCluster cluster = new TestCluster();

    @Test
    void anotherBrokerTakesOverWhereTheControllerLeftOff() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 2, 1, 2, 3);
        cluster.create("calm", 1, 2, 3);
        Topic calm = cluster.broker(2).catalog.cluster().topics().get("calm");

        cluster.broker(1).kill();
        var creating = cluster.broker(2).catalog.submit(creation("later", 1, 2), false);
        cluster.world.await(creating);

        assertThat(cluster.controller().epoch()).isEqualTo(2);
        assertThat(cluster.placement("orders"))
                .isEqualTo(new Placement(2, 1, List.of(1, 2, 3), List.of(2, 3), List.of(1), 1, 2, Placement.Move.NONE));
        assertThat(cluster.view().topics().get("calm")).isSameAs(calm);
    }

    @Test
    void aControllerThatDoesNotKnowItWasReplacedWritesNothing() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 1, 2, 3);
        cluster.broker(1).link.hold(Traffic.EVENTS);
        cluster.zooKeeper.write(new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));
        cluster.settle();
        assertThat(cluster.controller().brokerId()).isNotEqualTo(1);
        var writers = new ArrayList<String>();
        cluster.zooKeeper.observe(write -> writers.add(write.node()));

        cluster.world.await(cluster.broker(1).catalog.submit(creation("later", 1, 1), false));

        assertThat(writers).isNotEmpty().doesNotContain("broker1");
    }

    @Test
    void aViewNeverGoesBackToAnEarlierController() {
        TestBroker broker = cluster.broker(1);
        var view = new ClusterView(broker.boot(), broker.directory, 1, () -> {});

        cluster.world.await(view.accept(emptyState(new Position(2, 1), 2)));
        cluster.world.await(view.accept(emptyState(new Position(1, 99), 1)));

        assertThat(view.cluster().controller()).isEqualTo(2);
    }

    @Test
    void aWriteWhoseReplyIsLostIsMadeOnceByTheSameController() {
        cluster.start(1, 2, 3);
        cluster.create("orders", 1, 1, 2, 3);

        cluster.broker(1).link.loseNextReplyTo(ops -> ops.size() > 1);
        cluster.propose("orders", 1, 2);
        cluster.world.advance(1_000);
        cluster.propose("orders", 1);

        assertThat(cluster.placement("orders").version()).isEqualTo(2);
        assertThat(cluster.state("orders").isr()).containsExactly(1);
        assertThat(cluster.controller().epoch()).isEqualTo(1);
    }

    @Test
    void aControllerThatFindsAZnodeEditedMakesWayForOneThatReadsItAfresh() {
        cluster.start(1, 2);
        cluster.create("orders", 1, 2, 1);
        String path = Layout.state(new TopicPartition("orders", 0));
        cluster.zooKeeper.write(new Op.Update(path, Json.write(cluster.state("orders")), Op.ANY_VERSION));

        cluster.broker(2).kill();
        cluster.world.advance(10_000);

        assertThat(cluster.controller().epoch()).isEqualTo(2);
        assertThat(cluster.placement("orders").leader()).isEqualTo(1);
    }

    @Test
    void aCreationThatMeetsItsOwnSuccessSucceeds() {
        var outcome = submitAndKillTheControllerOnceItHasWritten(creation("later", 2, 2));

        cluster.world.await(outcome);

        assertThat(cluster.view().topics().get("later").partitions()).hasSize(2);
    }

    @Test
    void otherChangesThatMayHaveMetTheirOwnSuccessSayThatTheyDoNotKnow() {
        Refusal refusal =
                cluster.refusalOf(submitAndKillTheControllerOnceItHasWritten(new Change.Grow("orders", 2, List.of())));

        assertThat(refusal.error()).isEqualTo(ErrorCode.REQUEST_TIMED_OUT);
        assertThat(cluster.view().topics().get("orders").partitions()).hasSize(2);
    }

    @Test
    void aDeletionIsNeverSentTwice() {
        Refusal refusal = cluster.refusalOf(submitAndKillTheControllerOnceItHasWritten(new Change.Delete("orders")));

        assertThat(refusal.reason())
                .isEqualTo("the controller's answer was lost; the change may or may not have been made");
    }

    @Test
    void aChangeThatNoControllerHearsTimesOut() {
        cluster.start(1);
        cluster.zooKeeper.stop();

        assertThat(cluster.refusalOf(creation("orders", 1, 1)).error()).isEqualTo(ErrorCode.REQUEST_TIMED_OUT);
    }

    @Test
    void aHugeTopicIsMadeFailedOverAndDeletedEvenIfEachControllerDiesHalfWay() {
        cluster.keepsLogs = false;
        cluster.start(1, 2, 3, 4);
        String name = "n".repeat(249);
        TestBroker last = cluster.broker(4);
        last.link.hold(Traffic.EVENTS);

        killTheControllerAtItsNextWrite();
        var creating = last.catalog.submit(creation(name, 5_000, 4), false);
        cluster.world.runUntil(() -> !cluster.broker(1).process.isAlive());
        assertThat(cluster.zooKeeper.children(Layout.partitions(name))).hasSizeBetween(1, 4_999);
        cluster.outlastSessions();
        last.link.release(Traffic.EVENTS);
        cluster.world.await(creating);
        cluster.broker(5 - cluster.controller().brokerId()).kill();
        cluster.outlastSessions();
        List<Integer> live = cluster.view().brokers().stream().map(Node::id).toList();
        assertThat(live).hasSize(2);
        assertThat(cluster.view().topics().get(name).partitions())
                .hasSize(5_000)
                .allMatch(partition -> live.contains(partition.leader()));

        killTheControllerAtItsNextWrite();
        var unused = last.catalog.submit(new Change.Delete(name), false);
        cluster.world.runUntil(() -> last.catalog.cluster().topics().isEmpty());

        assertThat(last.catalog.cluster().controller()).isEqualTo(4);
        assertThat(cluster.zooKeeper.children(Layout.TOPICS)).isEmpty();
        assertThat(cluster.zooKeeper.children(Layout.CONFIGS)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCrashIsRememberedEvenIfTheControllerDiesWhileAdmittingTheBroker(int writesBeforeDeath) {
        cluster.start(1, 2, 3, 4);
        cluster.create("orders", 2, 3, 4);
        cluster.broker(4).stop();
        cluster.broker(3).kill();
        cluster.outlastSessions();

        if (writesBeforeDeath == 0) {
            cluster.broker(1).kill();
        } else {
            killTheControllerAtItsNextWrite();
        }
        cluster.start(3);

        assertThat(cluster.state("orders").leader()).isEqualTo(NO_LEADER);
        assertThat(cluster.state("orders").lastKnown()).containsExactly(3);
    }

    private CompletableFuture<Void> submitAndKillTheControllerOnceItHasWritten(Change change) {
        cluster.start(1, 2, 3);
        cluster.create("orders", 1, 2, 3);
        killTheControllerAtItsNextWrite();
        return cluster.broker(2).catalog.submit(change, false);
    }

    private void killTheControllerAtItsNextWrite() {
        TestBroker controller = cluster.broker(cluster.controller().brokerId());
        cluster.zooKeeper.observe(write -> {
            if (write.node().equals("broker" + controller.id) && controller.process.isAlive()) {
                controller.kill();
            }
        });
    }

    private static Poll.Response emptyState(Position position, int controller) {
        return new Poll.Response(ErrorCode.NONE, position, controller, List.of(), true, List.of(), List.of());
    }
}
