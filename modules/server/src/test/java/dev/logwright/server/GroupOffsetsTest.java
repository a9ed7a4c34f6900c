package dev.logwright.server;

import static dev.logwright.server.GroupMember.GROUP;
import static dev.logwright.server.GroupMember.coordinator;
import static dev.logwright.server.GroupMember.settle;
import static dev.logwright.wire.ErrorCode.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.partition.AppendGate.Offer;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.TransactionMarker;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteGroups;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetDelete;
import dev.logwright.wire.message.OffsetFetch;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Offsets are committed, kept, deleted and forgotten, on a simulated broker. */
class GroupOffsetsTest {
    private static final String OFFSETS = "__consumer_offsets";
    private static final long MINUTE = 60_000;

    @Test
    void eachPartitionOfACommitIsJudgedByItself() {
        var tool = new GroupMember(coordinator());
        assertThat(tool.commit(
                        GROUP,
                        "t",
                        List.of(at(0, "\u00e9".repeat(2_048)), at(1, "\u00e9".repeat(2_049)), at(2, ""), at(-1, ""))))
                .containsExactly(
                        NONE,
                        ErrorCode.OFFSET_METADATA_TOO_LARGE,
                        ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
                        ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(fetchAll(tool.broker, GROUP).topics())
                .containsExactly(new OffsetFetch.TopicResponse(
                        "t", List.of(new OffsetFetch.PartitionResponse(0, 42, 7, "\u00e9".repeat(2_048), NONE))));
    }

    @Test
    void aToolMayCommitOnlyWhileTheGroupIsEmpty() {
        var member = new GroupMember(coordinator());
        var tool = new GroupMember(member.broker);
        settle(member);
        assertThat(tool.commit("t", 5)).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
        member.leave();
        assertThat(tool.commit("t", 5)).isEqualTo(NONE);
    }

    @Test
    void offsetsSurviveCompactionAndARestart() {
        var broker = coordinator("offsets.topic.segment.bytes", "1048576");
        var tool = new GroupMember(broker);
        tool.commit("u", 99);
        for (int i = 0; i < 300; i++) {
            tool.commit(GROUP, "t", List.of(at(0, "x".repeat(4_000)), at(1, "y".repeat(4_000))));
        }
        tool.commit("t", 7);
        broker.loop.advance(MINUTE);
        assertThat(Requests.only(broker.call(Fetch.API, Requests.fetch(OFFSETS, 0, 0)))
                        .records()
                        .size())
                .as("the first segment is compacted")
                .isLessThan(20_000);
        broker.stop();
        broker.start();
        broker.loop.advance(100);
        var later = new GroupMember(broker);
        assertThat(List.of(later.committed("t"), later.committed("u"))).containsExactly(7L, 99L);
    }

    @Test
    void aLongLogIsLoadedWhileTheBrokerServesAndNoOffsetIsGivenMeanwhile() {
        var broker = coordinator();
        var tool = new GroupMember(broker);
        broker.create("wide", 20);
        for (int i = 0; i < 250; i++) {
            tool.commit(
                    GROUP,
                    "wide",
                    IntStream.range(0, 20)
                            .mapToObj(index -> at(index, "x".repeat(4_000)))
                            .toList());
        }
        tool.commit("t", 7);
        broker.stop();
        broker.start();
        assertThat(fetchAll(broker, GROUP))
                .isEqualTo(new OffsetFetch.Response(0, List.of(), ErrorCode.COORDINATOR_LOAD_IN_PROGRESS));
        broker.loop.advance(1_000);
        assertThat(new GroupMember(broker).committed("t")).isEqualTo(7);
    }

    @Test
    void aTopicThatIsMadeAgainInheritsNoOffset() {
        var tool = new GroupMember(coordinator());
        tool.commit("t", 5);
        tool.broker.call(DeleteTopics.API, new DeleteTopics.Request(List.of("t"), 1_000));
        tool.broker.create("t", 1);
        assertThat(tool.committed("t")).isEqualTo(-1);
        assertThat(tool.describe().state()).isEqualTo("Dead");
    }

    @Test
    void anOffsetIsKeptWhileItsTopicIsReadAndForTheRetentionTimeAfter() {
        var member = new GroupMember(
                coordinator("offsets.retention.minutes", "5", "offsets.retention.check.interval.ms", "10000"));
        settle(member);
        member.commit("t", 1);
        member.commit("u", 2);
        member.stayFor(4 * MINUTE);
        assertThat(member.committed("u")).isEqualTo(2);
        member.stayFor(2 * MINUTE);
        assertThat(List.of(member.committed("t"), member.committed("u"))).containsExactly(1L, -1L);

        member.leave();
        member.broker.loop.advance(4 * MINUTE);
        assertThat(member.committed("t")).isEqualTo(1);
        member.broker.loop.advance(2 * MINUTE);
        assertThat(member.committed("t")).isEqualTo(-1);
        assertThat(member.describe().state()).isEqualTo("Dead");
    }

    @Test
    void aGroupIsDeletedWithAllItsOffsetsOnceItIsEmpty() {
        var broker = coordinator();
        var member = new GroupMember(broker);
        broker.create("wide", 260);
        settle(member);
        member.commit(
                GROUP,
                "wide",
                IntStream.range(0, 260).mapToObj(index -> at(index, "")).toList());
        assertThat(delete(broker, GROUP)).isEqualTo(ErrorCode.NON_EMPTY_GROUP);
        member.leave();
        assertThat(delete(broker, GROUP)).isEqualTo(NONE);
        assertThat(fetchAll(broker, GROUP).topics()).isEmpty();
        assertThat(delete(broker, GROUP)).isEqualTo(ErrorCode.GROUP_ID_NOT_FOUND);
    }

    @Test
    void onlyOffsetsOfTopicsThatNobodyReadsCanBeDeleted() {
        var member = new GroupMember(coordinator());
        settle(member);
        member.commit("t", 1);
        member.commit("u", 2);
        var topics = Stream.of("t", "u", "absent")
                .map(name -> new OffsetDelete.TopicRequest(name, List.of(new OffsetDelete.PartitionRequest(0))))
                .toList();
        assertThat(member.broker
                        .call(OffsetDelete.API, new OffsetDelete.Request(GROUP, topics))
                        .topics())
                .map(topic -> topic.partitions().get(0).error())
                .containsExactly(ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC, NONE, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(List.of(member.committed("t"), member.committed("u"))).containsExactly(1L, -1L);
    }

    @Test
    void whenMemoryIsFullOldGroupsCarryOnAndNewOnesWaitForRoom() {
        var tool = new GroupMember(coordinator("logwright.max.group.bytes", "20000"));
        var offset = List.of(at(0, "x".repeat(4_000)));
        assertThat(Stream.of("a", "b", "c"))
                .flatMap(group -> tool.commit(group, "t", offset))
                .containsExactly(NONE, NONE, ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
        assertThat(tool.commit("a", "t", offset)).containsExactly(NONE);
        var member = new GroupMember(tool.broker);
        member.protocols = GroupMember.subscribedTo("t".repeat(5_000));
        assertThat(tool.broker.loop.await(member.join()).error()).isEqualTo(ErrorCode.GROUP_MAX_SIZE_REACHED);

        assertThat(delete(tool.broker, "b")).isEqualTo(NONE);
        assertThat(tool.commit("c", "t", offset)).containsExactly(NONE);
    }

    @Test
    void clientsCanNeitherWriteToTheOffsetsTopicNorDeleteIt() {
        var broker = coordinator();
        assertThat(broker.produce(OFFSETS, "x")).isEqualTo(ErrorCode.INVALID_TOPIC_EXCEPTION);
        assertThat(broker.call(DeleteTopics.API, new DeleteTopics.Request(List.of(OFFSETS), 1_000))
                        .topics()
                        .get(0)
                        .error())
                .isEqualTo(ErrorCode.INVALID_TOPIC_EXCEPTION);
    }

    @Test
    void aRecordFromANewerReleaseMakesItsGroupsUnavailableAndAMarkerIsPassedOver() {
        var tool = new GroupMember(coordinator());
        SimulatedBroker broker = tool.broker;
        Partition log = broker.server.partitions().leading(new TopicPartition(OFFSETS, 0), Partitions.ANY_EPOCH);
        log.log().append(new TransactionMarker(true, 0).toBatch(1, (short) 0, 0), log.leaderEpoch());
        tool.commit("t", 5);
        assertThat(tool.committed("t")).isEqualTo(5);

        byte[] generationOfG = {0, 2, 0, 1, 'g'};
        broker.loop.await(log.append(
                new Offer(
                        new BatchBuilder(Compression.NONE)
                                .append(0, generationOfG, new byte[] {0, 99})
                                .build(),
                        true,
                        null),
                1_000));
        assertThat(fetchAll(broker, GROUP).error()).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        broker.stop();
        broker.start();
        assertThat(fetchAll(broker, GROUP).error()).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        assertThat(broker.produce("t", "the broker still serves")).isEqualTo(NONE);
    }

    private static OffsetCommit.PartitionRequest at(int partition, String metadata) {
        return new OffsetCommit.PartitionRequest(partition, 42, 7, metadata);
    }

    private static OffsetFetch.Response fetchAll(SimulatedBroker broker, String group) {
        return broker.call(OffsetFetch.API, new OffsetFetch.Request(group, null, false));
    }

    private static ErrorCode delete(SimulatedBroker broker, String group) {
        return broker.call(DeleteGroups.API, new DeleteGroups.Request(List.of(group)))
                .results()
                .get(0)
                .error();
    }
}
