package dev.logwright.server;

import static dev.logwright.server.GroupMember.GROUP;
import static dev.logwright.server.GroupMember.REBALANCE_MS;
import static dev.logwright.server.GroupMember.SESSION_MS;
import static dev.logwright.server.GroupMember.coordinator;
import static dev.logwright.server.GroupMember.settle;
import static dev.logwright.wire.ErrorCode.FENCED_INSTANCE_ID;
import static dev.logwright.wire.ErrorCode.NONE;
import static dev.logwright.wire.ErrorCode.REBALANCE_IN_PROGRESS;
import static dev.logwright.wire.ErrorCode.UNKNOWN_MEMBER_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.groups.assignor.ConsumerProtocol;
import dev.logwright.groups.assignor.Strategy;
import dev.logwright.groups.assignor.Subscription;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.SyncGroup;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Members come, go, stall and restart, request by request, on a simulated broker. */
class GroupMembershipTest {
    private final SimulatedBroker broker = coordinator("group.max.size", "3");
    private final GroupMember ann = new GroupMember(broker);
    private final GroupMember bob = new GroupMember(broker);

    @Test
    void membersThatStartTogetherShareTheFirstGeneration() {
        var first = ann.join();
        broker.loop.advance(2_500);
        var second = bob.join();
        broker.loop.advance(2_500);
        assertThat(first).as("each newcomer renews the delay").isNotDone();

        assertThat(broker.loop.await(first).members()).hasSize(2);
        assertThat(broker.loop.await(second))
                .isEqualTo(new JoinGroup.Response(0, NONE, 1, "range", ann.id, bob.id, List.of()));
        var followersShare = bob.sync();
        broker.loop.advance(2 * 3_000);
        assertThat(followersShare).isNotDone();
        assertThat(ann.describe().state()).isEqualTo("CompletingRebalance");
        assertThat(ann.commit("t", 1)).isEqualTo(REBALANCE_IN_PROGRESS);
        broker.loop.await(ann.sync(ann, bob));
        assertThat(broker.loop.await(followersShare).assignment()).isEqualTo(UTF_8.encode(bob.id));
    }

    @Test
    void aNewcomerWaitsLongerThanItsSessionForAMemberThatIsBusy() {
        settle(ann);
        var waiting = bob.join();
        ann.stayFor(3 * SESSION_MS);
        assertThat(ann.heartbeat()).isEqualTo(REBALANCE_IN_PROGRESS);
        assertThat(ann.commit("t", 7)).isEqualTo(NONE);

        assertThat(broker.loop.await(ann.join()).members()).hasSize(2);
        assertThat(broker.loop.await(waiting).generationId()).isEqualTo(2);
    }

    @Test
    void aMemberThatOnlySendsHeartbeatsIsDroppedAtTheRebalanceTimeout() {
        settle(ann);
        var waiting = bob.join();
        ann.stayFor(REBALANCE_MS);
        assertThat(broker.loop.await(waiting).leader()).isEqualTo(bob.id);
        assertThat(ann.commit("t", 7)).isEqualTo(UNKNOWN_MEMBER_ID);
    }

    @Test
    void aLeaderThatNeverAssignsIsDropped() {
        var unused = ann.join();
        broker.loop.await(bob.join());
        var share = bob.sync();
        ann.stayFor(REBALANCE_MS);
        assertThat(broker.loop.await(share).error()).isEqualTo(REBALANCE_IN_PROGRESS);
        assertThat(ann.heartbeat()).isEqualTo(UNKNOWN_MEMBER_ID);
        settle(bob);
    }

    @Test
    void aSilentMemberIsDroppedAndItsCommitsAreRefused() {
        settle(ann, bob);
        bob.stayFor(SESSION_MS - 1_000);
        assertThat(bob.heartbeat()).isEqualTo(NONE);
        bob.stayFor(1_000);
        assertThat(bob.heartbeat()).isEqualTo(REBALANCE_IN_PROGRESS);
        settle(bob);
        assertThat(ann.commit("t", 3)).isEqualTo(UNKNOWN_MEMBER_ID);
        assertThat(broker.loop.await(ann.join()).error()).isEqualTo(UNKNOWN_MEMBER_ID);
        bob.generation--;
        assertThat(bob.commit("t", 3)).isEqualTo(ErrorCode.ILLEGAL_GENERATION);
        assertThat(bob.committed("t")).isEqualTo(-1);
    }

    @Test
    void aMemberWhoseConnectionBreaksWhileItWaitsIsLeftOut() {
        settle(ann);
        var unused = bob.join();
        bob.connection.close();
        broker.loop.advance(100);
        assertThat(broker.loop.await(ann.join()).members())
                .map(JoinGroup.Member::memberId)
                .containsExactly(ann.id);
    }

    @Test
    void onlyTheLeaderOrAChangeStartsARebalanceByJoiningAgain() {
        settle(ann, bob);
        assertThat(broker.loop.await(bob.join()).generationId()).isEqualTo(1);
        assertThat(ann.heartbeat()).isEqualTo(NONE);
        settle(ann, bob);
        assertThat(bob.generation).isEqualTo(2);

        bob.protocols = GroupMember.subscribedTo("u");
        assertThat(bob.join()).isNotDone();
        assertThat(ann.heartbeat()).isEqualTo(REBALANCE_IN_PROGRESS);
    }

    @Test
    void aGroupOutlivesItsBrokerAndSoDoesItsEmptiness() {
        settle(ann, bob);
        broker.stop();
        broker.start();
        ann.connection = broker.connect();
        assertThat(ann.assignment()).isEqualTo(ann.id);
        assertThat(ann.describe().members()).hasSize(2);

        assertThat(ann.leave()).isEqualTo(NONE);
        broker.loop.advance(SESSION_MS + 1_000);
        broker.stop();
        broker.start();
        var late = new GroupMember(broker);
        assertThat(late.describe().state()).isEqualTo("Empty");
        settle(late);
        assertThat(late.generation).isEqualTo(3);
    }

    @Test
    void aStaticMemberRestartsWithoutARebalanceAndFencesItsOldSelf() {
        var old = GroupMember.named(broker, "first");
        settle(old, bob);
        var restarted = GroupMember.named(broker, "first");
        JoinGroup.Response answer = broker.loop.await(restarted.join());

        assertThat(answer.generationId()).isEqualTo(1);
        assertThat(answer.leader()).isEqualTo(restarted.id);
        assertThat(broker.loop.await(restarted.sync(restarted)).assignment())
                .as("a stable group keeps its assignment")
                .isEqualTo(UTF_8.encode(old.id));
        assertThat(List.of(bob.heartbeat(), old.heartbeat(), old.commit("t", 1)))
                .containsExactly(NONE, FENCED_INSTANCE_ID, FENCED_INSTANCE_ID);

        broker.stop();
        broker.start();
        old.connection = broker.connect();
        restarted.connection = broker.connect();
        assertThat(restarted.heartbeat()).isEqualTo(NONE);
        assertThat(old.heartbeat())
                .as("the next coordinator knows of the change")
                .isEqualTo(FENCED_INSTANCE_ID);
    }

    @Test
    void aStaticMemberThatADeposedCoordinatorGaveANewerIdIsNotFencedByItself() {
        var member = GroupMember.named(broker, "first");
        settle(member, bob);
        assertThat(member.heartbeat()).isEqualTo(NONE);

        SimulatedBroker deposed = coordinator();
        deposed.loop.advance(broker.loop.monotonicMillis());
        var elsewhere = GroupMember.named(deposed, "first");
        settle(elsewhere);
        member.id = elsewhere.id;
        assertThat(member.heartbeat()).as("it is told to join afresh").isEqualTo(UNKNOWN_MEMBER_ID);
    }

    @Test
    void aStaticMemberWhoseNewIdWasNeverStoredIsNotFencedByItsDeadPredecessor() {
        settle(GroupMember.named(broker, "first"), bob);
        bob.leave();
        var restarted = GroupMember.named(broker, "first");
        assertThat(broker.loop.await(restarted.join()).generationId()).isEqualTo(2);
        broker.stop();
        broker.start();
        restarted.connection = broker.connect();

        assertThat(restarted.heartbeat()).isEqualTo(UNKNOWN_MEMBER_ID);
        restarted.id = "";
        assertThat(broker.loop.await(restarted.join()).error()).isEqualTo(NONE);
    }

    @Test
    void aStaticMemberThatComesBackWithOtherTopicsCausesARebalance() {
        settle(GroupMember.named(broker, "first"), bob);
        var restarted = GroupMember.named(broker, "first");
        restarted.protocols = GroupMember.subscribedTo("u");
        assertThat(restarted.join()).isNotDone();
        assertThat(bob.heartbeat()).isEqualTo(REBALANCE_IN_PROGRESS);
    }

    @ParameterizedTest
    @CsvSource({"1, REBALANCE_IN_PROGRESS", "2, NONE"})
    void aStaticMemberThatDiedWhileGivingUpAPartitionCausesARebalance(int kept, ErrorCode toldToTheOthers) {
        var owned = List.of(new TopicPartition("t", 0), new TopicPartition("t", 1));
        var first = GroupMember.named(broker, "first");
        var subscription = new Subscription(List.of("t"), owned, 0);
        first.protocols = List.of(new JoinGroup.Protocol(
                "range", ConsumerProtocol.writeSubscription(subscription, Strategy.COOPERATIVE_STICKY)));
        Stream.of(first, bob).map(GroupMember::join).toList().forEach(broker.loop::await);
        var share = new SyncGroup.Assignment(first.id, ConsumerProtocol.writeAssignment(owned.subList(0, kept)));
        var sync = new SyncGroup.Request(GROUP, first.generation, first.id, first.instanceId, List.of(share));
        assertThat(broker.loop.await(first.connection.send(SyncGroup.API, sync)).error())
                .isEqualTo(NONE);

        var unused = GroupMember.named(broker, "first").join();
        assertThat(bob.heartbeat()).isEqualTo(toldToTheOthers);
    }

    @Test
    void aStaticMemberThatMissesARebalanceStaysUntilItsSessionEnds() {
        var slow = GroupMember.named(broker, "slow");
        settle(slow, bob);
        assertThat(bob.leave()).isEqualTo(NONE);
        slow.stayFor(3 * REBALANCE_MS);
        assertThat(slow.describe().members()).hasSize(1);
        broker.loop.advance(SESSION_MS + 100);
        assertThat(slow.describe().state()).isEqualTo("Empty");
    }

    @Test
    void anIdThatIsNeverUsedHoldsAPlaceForOneSession() {
        for (int i = 0; i < 3; i++) {
            assertThat(broker.loop.await(new GroupMember(broker).joinOnce()).error())
                    .isEqualTo(ErrorCode.MEMBER_ID_REQUIRED);
        }
        assertThat(broker.loop.await(ann.join()).error()).isEqualTo(ErrorCode.GROUP_MAX_SIZE_REACHED);
        broker.loop.advance(SESSION_MS);
        assertThat(ann.describe().state()).isEqualTo("Dead");
        settle(ann);
    }

    @Test
    void aMemberThatDoesNotFitIsRefusedAndDisturbsNobody() {
        settle(ann);
        var range = GroupMember.subscribedTo("t");
        var other = List.of(new JoinGroup.Protocol("other", ByteBuffer.allocate(0)));
        assertThat(Stream.of(
                        new JoinGroup.Request("", SESSION_MS, 1, "", null, "consumer", range),
                        new JoinGroup.Request("g".repeat(1_001), SESSION_MS, 1, "", null, "consumer", range),
                        new JoinGroup.Request(GROUP, 5_999, 1, "", null, "consumer", range),
                        new JoinGroup.Request(GROUP, SESSION_MS, 1, "", null, "connect", range),
                        new JoinGroup.Request(GROUP, SESSION_MS, 1, "", null, "consumer", other),
                        new JoinGroup.Request(GROUP, SESSION_MS, 1, "", null, "consumer", List.of())))
                .map(request -> broker.call(JoinGroup.API, request).error().name())
                .containsExactly(
                        "INVALID_GROUP_ID",
                        "INVALID_GROUP_ID",
                        "INVALID_SESSION_TIMEOUT",
                        "INCONSISTENT_GROUP_PROTOCOL",
                        "INCONSISTENT_GROUP_PROTOCOL",
                        "INCONSISTENT_GROUP_PROTOCOL");
        assertThat(ann.heartbeat()).isEqualTo(NONE);
    }

    @Test
    void anAssignmentThatCannotBeStoredIsNotHandedOut() {
        broker.loop.await(ann.join());
        var huge = List.of(new SyncGroup.Assignment(ann.id, ByteBuffer.allocate(1_100_000)));
        SyncGroup.Response answer = broker.call(SyncGroup.API, new SyncGroup.Request(GROUP, 1, ann.id, null, huge));
        assertThat(answer).isEqualTo(new SyncGroup.Response(0, ErrorCode.UNKNOWN_SERVER_ERROR, ByteBuffer.allocate(0)));
        settle(ann);
        assertThat(ann.generation).isEqualTo(2);
    }
}
