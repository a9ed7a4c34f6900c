package dev.logwright.conformance;

import static org.apache.kafka.common.protocol.Errors.FENCED_INSTANCE_ID;
import static org.apache.kafka.common.protocol.Errors.GROUP_ID_NOT_FOUND;
import static org.apache.kafka.common.protocol.Errors.GROUP_SUBSCRIBED_TO_TOPIC;
import static org.apache.kafka.common.protocol.Errors.ILLEGAL_GENERATION;
import static org.apache.kafka.common.protocol.Errors.INCONSISTENT_GROUP_PROTOCOL;
import static org.apache.kafka.common.protocol.Errors.INVALID_GROUP_ID;
import static org.apache.kafka.common.protocol.Errors.INVALID_SESSION_TIMEOUT;
import static org.apache.kafka.common.protocol.Errors.MEMBER_ID_REQUIRED;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.NON_EMPTY_GROUP;
import static org.apache.kafka.common.protocol.Errors.OFFSET_METADATA_TOO_LARGE;
import static org.apache.kafka.common.protocol.Errors.REBALANCE_IN_PROGRESS;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_MEMBER_ID;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_TOPIC_OR_PARTITION;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GroupsConformanceTest extends Scenarios {
    private static final byte[] SHARE = {1, 2, 3};

    private final TopicPartition first = new TopicPartition(name, 0);
    private RawPartition partition;
    private RawGroup group;

    @BeforeEach
    void findCoordinator() throws Exception {
        partition = createTopic(Map.of());
        group = RawGroup.loaded(coordinator(CoordinatorType.GROUP), name);
        eventually(
                () -> metadata(group.coordinator(), name, false)
                        .topics()
                        .find(name)
                        .errorCode(),
                code -> code == 0);
    }

    @Test
    void aConsumerResumesFromItsGroupsCommitUntilTheGroupIsDeleted() throws Exception {
        partition.produce(RawPartition.batch("a", "b"));
        try (var consumer = consumer(Map.of("max.poll.records", 1))) {
            consumer.subscribe(List.of(name));
            softly.assertThat(read(consumer, 1).get(0).value()).isEqualTo("a");
            consumer.commitSync();
            var described =
                    admin.describeConsumerGroups(List.of(name)).all().get().get(name);
            softly.assertThat(described.groupState()).isEqualTo(GroupState.STABLE);
            softly.assertThat(described.members())
                    .map(each -> each.assignment().topicPartitions())
                    .containsExactly(Set.of(first));
            softly.assertThat(admin.listGroups().all().get())
                    .map(GroupListing::groupId)
                    .contains(name);
            expect("deleting a live group", deleteGroup(), NON_EMPTY_GROUP);
            expect("deleting a live offset", deleteOffset(), GROUP_SUBSCRIBED_TO_TOPIC);
        }
        try (var consumer = consumer(Map.of())) {
            consumer.assign(List.of(first));
            softly.assertThat(read(consumer, 1).get(0).value()).isEqualTo("b");
        }
        expect("deleting", deleteGroup(), NONE);
        softly.assertThat(group.committed(false).committedOffset()).isEqualTo(-1);
    }

    @Test
    void aGroupThatDoesNotExist() throws Exception {
        softly.assertThat(group.describe().groupState()).isEqualTo("Dead");
        softly.assertThat(group.committed(false))
                .extracting("committedOffset", "metadata", "errorCode")
                .containsExactly(-1L, "", NONE.code());
        expect("a heartbeat", group.heartbeat("nobody", null, 1), UNKNOWN_MEMBER_ID);
        expect("a sync", group.sync("nobody", 1, SHARE).errorCode(), UNKNOWN_MEMBER_ID);
        expect("leaving", group.leave("nobody"), UNKNOWN_MEMBER_ID);
        expect("a member's commit", group.commit("nobody", 1), differs(ILLEGAL_GENERATION, UNKNOWN_MEMBER_ID));
        expect("deleting it", deleteGroup(), GROUP_ID_NOT_FOUND);
        expect("deleting an offset", deleteOffset(), GROUP_ID_NOT_FOUND);
    }

    @Test
    void offsetsAreKeptWithoutMembers() throws Exception {
        expect(
                "a commit",
                group.commit(
                        "",
                        -1,
                        offset -> offset.setCommittedOffset(7)
                                .setCommittedLeaderEpoch(3)
                                .setCommittedMetadata("né")),
                NONE);
        expect(
                "no such partition",
                group.commit("", -1, offset -> offset.setPartitionIndex(1)),
                UNKNOWN_TOPIC_OR_PARTITION);
        expect(
                "long metadata",
                group.commit("", -1, offset -> offset.setCommittedMetadata("x".repeat(4_097))),
                OFFSET_METADATA_TOO_LARGE);
        softly.assertThat(group.committed(false))
                .extracting("committedOffset", "committedLeaderEpoch", "metadata")
                .containsExactly(7L, 3, "né");
        softly.assertThat(group.describe().groupState()).isEqualTo("Empty");
        expect("deleting the offset", deleteOffset(), NONE);
        softly.assertThat(group.committed(false).committedOffset()).isEqualTo(-1);
    }

    @Test
    void aBadJoinIsRefused() {
        expect(
                "a short session",
                group.join(5, join -> join.setSessionTimeoutMs(1)).errorCode(),
                INVALID_SESSION_TIMEOUT);
        expect(
                "a long session",
                group.join(5, join -> join.setSessionTimeoutMs(Integer.MAX_VALUE))
                        .errorCode(),
                INVALID_SESSION_TIMEOUT);
        expect("no group id", group.join(5, join -> join.setGroupId("")).errorCode(), INVALID_GROUP_ID);
        expect(
                "an invented member id",
                group.join(5, join -> join.setMemberId("nobody")).errorCode(),
                UNKNOWN_MEMBER_ID);
        expect(
                "no protocols",
                group.join(5, join -> join.protocols().clear()).errorCode(),
                INCONSISTENT_GROUP_PROTOCOL);
        expect("a good one, in an old version", group.join(2, join -> {}).errorCode(), NONE);
        expect(
                "another type",
                group.join(5, join -> join.setProtocolType("other")).errorCode(),
                INCONSISTENT_GROUP_PROTOCOL);
    }

    @Test
    void eachPhaseOfARebalanceHasItsAnswers() throws Exception {
        var invited = group.join(5, join -> {});
        expect("a first join", invited.errorCode(), MEMBER_ID_REQUIRED);
        String member = invited.memberId();
        softly.assertThat(group.join(5, join -> join.setMemberId(member)))
                .extracting("generationId", "leader", "protocolName")
                .containsExactly(1, member, "plain");
        softly.assertThat(group.describe().groupState()).isEqualTo("CompletingRebalance");
        expect("a heartbeat before the sync", group.heartbeat(member, null, 1), NONE);
        expect("a commit before the sync", group.commit(member, 1), REBALANCE_IN_PROGRESS);
        expect("a sync in another generation", group.sync(member, 2, SHARE).errorCode(), ILLEGAL_GENERATION);

        softly.assertThat(group.sync(member, 1, SHARE).assignment()).isEqualTo(SHARE);
        expect("a heartbeat in another generation", group.heartbeat(member, null, 2), ILLEGAL_GENERATION);
        expect("a commit in another generation", group.commit(member, 2), ILLEGAL_GENERATION);
        expect("a stranger's commit", group.commit("nobody", 1), UNKNOWN_MEMBER_ID);
        expect("a commit from outside", group.commit("", -1), UNKNOWN_MEMBER_ID);

        var other = new RawGroup(coordinator(CoordinatorType.GROUP), name);
        var newcomer = CompletableFuture.supplyAsync(() -> other.join(2, join -> {}));
        eventually(() -> group.describe().groupState(), "PreparingRebalance"::equals);
        expect("a heartbeat in a rebalance", group.heartbeat(member, null, 1), REBALANCE_IN_PROGRESS);
        expect("a commit in a rebalance", group.commit(member, 1), NONE);
        expect("a sync in a rebalance", group.sync(member, 1, SHARE).errorCode(), REBALANCE_IN_PROGRESS);
        expect("leaving", group.leave(member), NONE);
        softly.assertThat(newcomer.get())
                .extracting("generationId", "leader")
                .containsExactly(2, newcomer.get().memberId());
        expect("leaving again", group.leave(member), UNKNOWN_MEMBER_ID);
    }

    @Test
    void aStaticMemberIsReplacedWithoutARebalance() {
        String old = group.join(5, join -> join.setGroupInstanceId("one")).memberId();
        group.sync(old, 1, SHARE);
        var successor = group.join(5, join -> join.setGroupInstanceId("one"));
        softly.assertThat(successor.generationId()).isOne();
        softly.assertThat(successor.leader()).as("the leader").isEqualTo(differs(old, successor.memberId()));
        softly.assertThat(group.sync(successor.memberId(), 1, new byte[0]).assignment())
                .isEqualTo(SHARE);
        expect("the old one's heartbeat", group.heartbeat(old, "one", 1), FENCED_INSTANCE_ID);
    }

    private KafkaFuture<Void> deleteGroup() {
        return admin.deleteConsumerGroups(List.of(name)).all();
    }

    private KafkaFuture<Void> deleteOffset() {
        return admin.deleteConsumerGroupOffsets(name, Set.of(first)).all();
    }
}
