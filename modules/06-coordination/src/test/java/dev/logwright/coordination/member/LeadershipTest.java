package dev.logwright.coordination.member;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;
import static dev.logwright.coordination.member.TestCluster.set;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.znode.Registration;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Broker 1 is the controller and holds no replica, so that the others can come and go. */
class LeadershipTest {
    private final TestCluster cluster = new TestCluster();

    private void startWithOrders(int minInSync) {
        cluster.start(1, 2, 3, 4);
        cluster.create("orders", minInSync, 2, 3, 4);
    }

    private void kill(int... ids) {
        IntStream.of(ids).forEach(id -> cluster.broker(id).kill());
        cluster.outlastSessions();
    }

    private PartitionState orders() {
        return cluster.state("orders");
    }

    @Test
    void aReplicaThatIsBehindLeadsOnlyIfUncleanElectionIsOn() {
        startWithOrders(1);
        cluster.propose("orders", 2);

        kill(2);
        cluster.world.advance(60_000);
        assertThat(orders().leader()).isEqualTo(NO_LEADER);
        cluster.change(new Change.Configure("orders", false, List.of(set("unclean.leader.election.enable", true))));

        assertThat(orders())
                .isEqualTo(new PartitionState(List.of(2, 3, 4), null, 3, 2, List.of(3), List.of(), List.of(), 1));
    }

    @Test
    void anOperatorCanForceOneUncleanElection() {
        startWithOrders(1);
        assertThat(cluster.refusalOf(new Change.Elect("orders", 0, true)).error())
                .isEqualTo(ErrorCode.ELECTION_NOT_NEEDED);
        cluster.propose("orders", 2);
        kill(2, 3, 4);
        assertThat(cluster.refusalOf(new Change.Elect("orders", 0, true)).error())
                .isEqualTo(ErrorCode.ELIGIBLE_LEADERS_NOT_AVAILABLE);
        cluster.start(4);

        cluster.change(new Change.Elect("orders", 0, true));

        assertThat(orders().leader()).isEqualTo(4);
    }

    @Test
    void aProposalFromBeforeTheJoinersRestartIsRefusedAndSeenToBe() {
        startWithOrders(1);
        cluster.propose("orders", 2, 4);
        ReplicaNews.Proposal delayed = cluster.proposal("orders", 2, 3, 4);
        cluster.broker(3).kill();
        cluster.broker(3).wipe();
        cluster.start(3);
        assertThat(cluster.placement("orders").version()).isEqualTo(delayed.basedOnVersion());

        cluster.broker(2).send(delayed);
        cluster.world.advance(5_000);
        assertThat(orders().isr()).containsExactly(2, 4);
        assertThat(cluster.placement("orders").version())
                .as("raised once, however often it was sent")
                .isEqualTo(delayed.basedOnVersion() + 1);

        cluster.propose("orders", 2, 3, 4);
        assertThat(orders().isr()).containsExactly(2, 3, 4);
    }

    @Test
    void onlyTheLeaderMayPropose() {
        startWithOrders(1);

        cluster.broker(3).send(cluster.proposal("orders", 2, 3));
        cluster.settle();

        assertThat(orders().isr()).containsExactly(2, 3, 4);
    }

    @Test
    void theLastReplicaStandingGivesWayToAnEligibleOneAfterItCrashes() {
        startWithOrders(2);
        cluster.broker(4).stop();
        cluster.broker(3).stop();
        assertThat(orders().eligible()).containsExactly(3);

        kill(2);
        cluster.start(2, 4);
        cluster.world.advance(60_000);
        assertThat(orders().leader()).isEqualTo(NO_LEADER);
        cluster.start(3);

        assertThat(orders())
                .isEqualTo(new PartitionState(List.of(2, 3, 4), null, 3, 2, List.of(3), List.of(), List.of(2), 2));
        cluster.propose("orders", 3, 4);
        assertThat(orders().lastKnown()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCleanShutdownKeepsAReplicaEligibleUnlessItsLogIsRemovedMeanwhile(boolean removed) throws IOException {
        startWithOrders(2);
        IntStream.of(4, 3, 2).forEach(id -> cluster.broker(id).stop());
        if (removed) {
            cluster.broker(2).disk.rename(TestBroker.DATA.resolve("orders-0"), TestBroker.DATA.resolve("elsewhere"));
        }

        cluster.start(2);

        assertThat(orders().leader()).isEqualTo(removed ? NO_LEADER : 2);
    }

    @Test
    void aCleanShutdownVouchesOnlyForTheNextStart() {
        startWithOrders(2);
        IntStream.of(4, 3, 2).forEach(id -> cluster.broker(id).stop());
        cluster.start(2);

        cluster.broker(2).process.cutPower();
        cluster.broker(2).disk.losePower();
        cluster.start(2);

        assertThat(orders().lastKnown()).containsExactly(2);
    }

    @Test
    void afterAllHaveCrashedTheLongestLogOfTheLastKnownLeads() {
        startWithOrders(2);
        cluster.propose("orders", 2, 3);
        kill(2, 3, 4);
        cluster.broker(2).endOffset = 10;
        cluster.broker(3).endOffset = 11;
        cluster.broker(4).endOffset = 99;

        cluster.start(2, 4);
        assertThat(orders().leader()).isEqualTo(NO_LEADER);
        cluster.start(3);

        assertThat(orders().leader()).isEqualTo(3);
    }

    @Test
    void enoughOfTheLastKnownDoWithoutTheRestAfterAWhile() {
        startWithOrders(2);
        kill(1, 2, 3, 4);
        cluster.broker(3).lastEpoch = 1;
        cluster.broker(4).endOffset = 50;

        cluster.start(4);
        cluster.world.advance(60_000);
        cluster.start(3);
        assertThat(orders().leader()).as("broker 2 is given a moment").isEqualTo(NO_LEADER);
        cluster.world.advance(3 * TestCluster.SESSION_MILLIS);

        assertThat(orders().leader())
                .as("a later epoch counts for more than length")
                .isEqualTo(3);
    }

    @Test
    void anEmptyDiskDoesNotLeadEvenInPlaceOfTheLastReplicaInSync() {
        startWithOrders(1);
        IntStream.of(4, 3, 2).forEach(id -> cluster.broker(id).stop());
        cluster.broker(2).wipe();
        cluster.broker(3).endOffset = 10;
        cluster.broker(4).endOffset = 11;

        cluster.start(2);
        cluster.world.advance(60_000);
        assertThat(orders().leader()).isEqualTo(NO_LEADER);
        cluster.start(3, 4);

        assertThat(orders().leader()).isEqualTo(4);
    }

    @Test
    void anOnlyReplicaStartsAfreshOnAnEmptyDisk() {
        cluster.start(1);
        cluster.create("orders", 1, 1);
        cluster.broker(1).kill();
        cluster.broker(1).wipe();

        cluster.start(1);

        assertThat(orders().leader()).isEqualTo(1);
    }

    @Test
    void aLogThatEndsBeforeAnotherStartsCannotWin() {
        startWithOrders(2);
        cluster.propose("orders", 2, 3);
        kill(2, 3);
        cluster.broker(2).endOffset = 5;
        TestBroker emptiedByRetention = cluster.broker(3);
        emptiedByRetention.lastEpoch = -1;
        emptiedByRetention.startOffset = 9;
        emptiedByRetention.endOffset = 9;

        cluster.start(2, 3);

        assertThat(orders().leader()).isEqualTo(3);
    }

    @Test
    void anOnlyReplicaLeadsInTheFirstStateItSeesAndInANewEpoch() {
        cluster.start(1);
        cluster.create("orders", 2, 1);

        cluster.broker(1).kill();
        cluster.start(1);

        Placement first = cluster.broker(1)
                .shown
                .get(0)
                .topics()
                .get("orders")
                .partitions()
                .get(0);
        assertThat(first.leader()).isEqualTo(1);
        assertThat(first.leaderEpoch()).isPositive();
        assertThat(first.minInSync()).isEqualTo(1);
    }

    @Test
    void aFailedLogIsOfflineUntilItsBrokerRestartsAndIsNotTrustedThen() {
        startWithOrders(2);
        cluster.propose("orders", 2, 3);

        cluster.broker(2)
                .catalog
                .replicaFailed(
                        new TopicPartition("orders", 0),
                        cluster.view().topics().get("orders").id());
        cluster.settle();
        cluster.propose("orders", 2, 3);
        assertThat(cluster.placement("orders").offlineReplicas()).containsExactly(2);
        assertThat(orders())
                .isEqualTo(new PartitionState(List.of(2, 3, 4), null, 3, 1, List.of(3), List.of(), List.of(2), 2));

        cluster.broker(2).stop();
        cluster.start(2);
        assertThat(cluster.znode(Layout.broker(2), Registration.class).resumes())
                .isNull();
        assertThat(cluster.placement("orders").offlineReplicas()).isEmpty();
    }

    @Test
    void aNewMinimumComesWithANewVersion() {
        startWithOrders(3);
        cluster.propose("orders", 2, 3);
        int before = cluster.placement("orders").version();
        assertThat(orders().eligible()).containsExactly(4);

        cluster.change(new Change.Configure("orders", false, List.of(set("min.insync.replicas", 2))));

        assertThat(cluster.placement("orders").version()).isEqualTo(before + 1);
        assertThat(cluster.placement("orders").minInSync()).isEqualTo(2);
        assertThat(orders().eligible()).isEmpty();
    }

    @Test
    void aBrokerThatIsLeavingKeepsOnlyWhatNobodyCanTake() {
        startWithOrders(1);
        cluster.create("followed", 1, 3, 2);
        cluster.create("alone", 1, 2);

        cluster.world.await(cluster.broker(2).catalog.handOver());

        assertThat(orders().leader()).isEqualTo(3);
        assertThat(orders().isr()).containsExactly(3, 4);
        assertThat(cluster.state("alone").leader()).isEqualTo(2);
        cluster.settle();
        cluster.propose("followed", 3, 2);
        assertThat(cluster.state("followed").isr()).containsExactly(3);
    }

    @Test
    void aHandOverDoesNotWaitForEver() {
        startWithOrders(1);
        cluster.zooKeeper.stop();
        long began = cluster.world.monotonicMillis();

        cluster.world.await(cluster.broker(2).catalog.handOver());

        assertThat(cluster.world.monotonicMillis() - began).isEqualTo(TestCluster.SESSION_MILLIS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void leadershipReturnsToThePreferredReplicaOnceItIsInSync(boolean automatically) {
        cluster.autoRebalance = automatically;
        startWithOrders(1);
        var election = new Change.Elect("orders", 0, false);
        cluster.broker(2).stop();
        cluster.start(2);
        cluster.world.advance(10_000);
        assertThat(cluster.refusalOf(election).error()).isEqualTo(ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE);

        cluster.propose("orders", 2, 3, 4);
        cluster.world.advance(10_000);
        if (!automatically) {
            cluster.change(election);
        }

        assertThat(orders().leader()).isEqualTo(2);
        assertThat(cluster.refusalOf(election).error()).isEqualTo(ErrorCode.ELECTION_NOT_NEEDED);
    }
}
