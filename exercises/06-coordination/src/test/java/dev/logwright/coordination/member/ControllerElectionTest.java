package dev.logwright.coordination.member;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.Futures;
import dev.logwright.coordination.TestSession;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.ControllerEpoch;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.runtime.Address;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ControllerElectionTest {
    private final TestSession session = TestSession.inNewCluster(Seed.value());

    @Test
    void theFirstBrokerBecomesTheControllerInEpochOne() {
        Znode result = run(session, 4);

        assertThat(claimIn(result)).isEqualTo(new ControllerClaim(4, address(4), 1));
        assertThat(result.owner())
                .as("the znode is ephemeral, and this session's")
                .isEqualTo(session.sessionId());
        assertEpochIs(session, 1);
    }

    @Test
    void aLaterBrokerLearnsWhoHasWonAndChangesNothing() {
        Znode sitting = run(session.another(), 4);

        assertThat(run(session, 5)).isEqualTo(sitting);
        assertEpochIs(session, 1);
    }

    @Test
    void theWinnerMayAskAgain() {
        Znode first = run(session, 4);

        assertThat(run(session, 4)).isEqualTo(first);
        assertEpochIs(session, 1);
    }

    @Test
    void whenTheControllersSessionEndsTheNextHasTheNextEpoch() {
        TestSession old = session.another();
        run(old, 4);
        old.await(old.close());

        assertThat(claimIn(run(session, 5))).isEqualTo(new ControllerClaim(5, address(5), 2));
        assertEpochIs(session, 2);
    }

    @Test
    void theClaimAndTheEpochAreOneWrite() {
        run(session, 4);

        assertThat(session.writes)
                .as("a crash between two writes would leave one without the other")
                .hasSize(1);
    }

    @Test
    void aBrokerThatLosesTheRaceLearnsOfTheWinner() {
        session.beforeNextWrite(this::electBrokerNine);

        assertThat(claimIn(run(session, 4)).brokerId()).isEqualTo(9);
        assertEpochIs(session, 1);
    }

    @Test
    void anEpochIsNotUsedAgainAfterAControllerHasComeAndGoneUnseen() {
        session.beforeNextWrite(() -> {
            electBrokerNine();
            endBrokerNinesSession();
        });

        assertThat(claimIn(run(session, 4)))
                .as("broker 9 had epoch 1")
                .isEqualTo(new ControllerClaim(4, address(4), 2));
        assertEpochIs(session, 2);
    }

    @Test
    void aWinnerThatIsGoneAtOnceLeavesTheRaceOpen() {
        session.beforeNextWrite(this::electBrokerNine);
        session.afterNextWrite(this::endBrokerNinesSession);

        assertThat(claimIn(run(session, 4))).isEqualTo(new ControllerClaim(4, address(4), 2));
    }

    @Test
    void afterALostReplyTheNextCallFindsThatItHasWon() {
        session.failNextWrite(Kind.CONNECTION_LOST, true);

        assertThat(session.failureOf(ControllerElection.run(session, 4, address(4))))
                .isEqualTo(Kind.CONNECTION_LOST);
        assertThat(run(session, 4).owner()).isEqualTo(session.sessionId());
        assertEpochIs(session, 1);
    }

    @Property(tries = 40)
    void everyRaceHasOneWinnerOnWhomAllAgree(@ForAll @IntRange(min = 1, max = 5) int brokers, @ForAll long seed) {
        TestSession first = TestSession.inNewCluster(seed);
        var running = new TreeMap<Integer, TestSession>();
        IntStream.rangeClosed(1, brokers).forEach(id -> running.put(id, first.another()));

        for (int epoch = 1; epoch <= brokers; epoch++) {
            List<Znode> results = first.await(
                    Futures.each(running.keySet(), id -> ControllerElection.run(running.get(id), id, address(id))));

            Znode made = first.ensemble.read(Layout.CONTROLLER).orElseThrow();
            assertThat(results).as("all are told of the same controller").containsOnly(made);
            assertThat(claimIn(made).epoch()).as("one epoch for each election").isEqualTo(epoch);
            assertEpochIs(first, epoch);
            first.await(running.remove(claimIn(made).brokerId()).close());
        }
    }

    private void electBrokerNine() {
        session.ensemble.write(
                new Op.Create(Layout.CONTROLLER, Json.write(new ControllerClaim(9, address(9), 1)), false),
                new Op.Update(Layout.CONTROLLER_EPOCH, Json.write(new ControllerEpoch(1)), 0));
    }

    private void endBrokerNinesSession() {
        session.ensemble.write(new Op.Delete(Layout.CONTROLLER, Op.ANY_VERSION));
    }

    private static void assertEpochIs(TestSession session, int epoch) {
        Znode node = session.ensemble.read(Layout.CONTROLLER_EPOCH).orElseThrow();
        assertThat(node.version())
                .as("the version of " + Layout.CONTROLLER_EPOCH)
                .isEqualTo(epoch);
        assertThat(Json.read(Layout.CONTROLLER_EPOCH, node.data(), ControllerEpoch.class))
                .as("what it holds")
                .isEqualTo(new ControllerEpoch(epoch));
    }

    private static Znode run(TestSession session, int brokerId) {
        return session.await(ControllerElection.run(session, brokerId, address(brokerId)));
    }

    private static ControllerClaim claimIn(Znode node) {
        return Json.read(Layout.CONTROLLER, node.data(), ControllerClaim.class);
    }

    private static Address address(int brokerId) {
        return new Address("broker" + brokerId, 9092);
    }
}
