package dev.logwright.conformance;

import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.HeartbeatRequestData;
import org.apache.kafka.common.message.HeartbeatResponseData;
import org.apache.kafka.common.message.JoinGroupRequestData;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.LeaveGroupRequestData;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.LeaveGroupResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopic;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponsePartition;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.SyncGroupRequestData.SyncGroupRequestAssignment;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.Errors;

/** Requests about one group, and its offset in partition 0 of the topic of the same name. */
record RawGroup(Wire coordinator, String id) {
    /** Returns once the coordinator has read its log. */
    static RawGroup loaded(Wire coordinator, String id) {
        var group = new RawGroup(coordinator, id);
        Scenarios.eventually(() -> group.describe().errorCode(), code -> code == Errors.NONE.code());
        return group;
    }

    JoinGroupResponseData join(int version, Consumer<JoinGroupRequestData> edit) {
        var request = new JoinGroupRequestData()
                .setGroupId(id)
                .setProtocolType("test")
                .setSessionTimeoutMs(60_000)
                .setRebalanceTimeoutMs(60_000);
        request.protocols().add(new JoinGroupRequestProtocol().setName("plain"));
        edit.accept(request);
        return coordinator.call(version, request, JoinGroupResponseData.class);
    }

    SyncGroupResponseData sync(String member, int generation, byte[] share) {
        var request = new SyncGroupRequestData()
                .setGroupId(id)
                .setMemberId(member)
                .setGenerationId(generation)
                .setAssignments(List.of(
                        new SyncGroupRequestAssignment().setMemberId(member).setAssignment(share)));
        return coordinator.call(3, request, SyncGroupResponseData.class);
    }

    short heartbeat(String member, String instance, int generation) {
        var request = new HeartbeatRequestData()
                .setGroupId(id)
                .setMemberId(member)
                .setGroupInstanceId(instance)
                .setGenerationId(generation);
        return coordinator.call(3, request, HeartbeatResponseData.class).errorCode();
    }

    short leave(String member) {
        var request = new LeaveGroupRequestData()
                .setGroupId(id)
                .setMembers(List.of(new MemberIdentity().setMemberId(member)));
        var response = coordinator.call(3, request, LeaveGroupResponseData.class);
        return response.members().isEmpty()
                ? response.errorCode()
                : response.members().get(0).errorCode();
    }

    DescribedGroup describe() {
        var request = new DescribeGroupsRequestData().setGroups(List.of(id));
        return coordinator
                .call(4, request, DescribeGroupsResponseData.class)
                .groups()
                .get(0);
    }

    short commit(String member, int generation, Consumer<OffsetCommitRequestPartition> edit) {
        var offset = new OffsetCommitRequestPartition();
        edit.accept(offset);
        var request = new OffsetCommitRequestData()
                .setGroupId(id)
                .setMemberId(member)
                .setGenerationIdOrMemberEpoch(generation)
                .setTopics(List.of(new OffsetCommitRequestTopic().setName(id).setPartitions(List.of(offset))));
        return coordinator
                .call(7, request, OffsetCommitResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .errorCode();
    }

    short commit(String member, int generation) {
        return commit(member, generation, offset -> offset.setCommittedOffset(1));
    }

    OffsetFetchResponsePartition committed(boolean requireStable) {
        var request = new OffsetFetchRequestData()
                .setGroupId(id)
                .setRequireStable(requireStable)
                .setTopics(List.of(new OffsetFetchRequestTopic().setName(id).setPartitionIndexes(List.of(0))));
        return coordinator
                .call(7, request, OffsetFetchResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0);
    }
}
