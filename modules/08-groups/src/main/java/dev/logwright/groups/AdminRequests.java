package dev.logwright.groups;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteGroups;
import dev.logwright.wire.message.DescribeGroups;
import dev.logwright.wire.message.ListGroups;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.OffsetDelete;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Serves the requests of tools that look at groups and clear them away. */
final class AdminRequests {
    private static final String UNKNOWN_GROUP = "Dead";

    private final GroupCoordinator coordinator;

    AdminRequests(GroupCoordinator coordinator) {
        this.coordinator = coordinator;
    }

    CompletableFuture<ListGroups.Response> list(ListGroups.Request request) {
        var wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        wanted.addAll(request.statesFilter());
        return Refusals.answering(
                () -> new ListGroups.Response(
                        0,
                        ErrorCode.NONE,
                        coordinator.shards().stream()
                                .flatMap(shard -> shard.groupIds().stream().map(shard::group))
                                .map(group -> new ListGroups.Group(
                                        group.id(),
                                        group.protocolType(),
                                        group.state().label()))
                                .filter(group -> wanted.isEmpty() || wanted.contains(group.state()))
                                .toList()),
                // "Not the coordinator" means nothing to a client that named no group.
                error -> new ListGroups.Response(
                        0,
                        error == ErrorCode.NOT_COORDINATOR ? ErrorCode.COORDINATOR_NOT_AVAILABLE : error,
                        List.of()));
    }

    CompletableFuture<DescribeGroups.Response> describe(DescribeGroups.Request request) {
        return Futures.each(
                        new LinkedHashSet<>(request.groups()),
                        groupId ->
                                Refusals.answering(() -> describe(groupId), error -> undescribed(groupId, error, "")))
                .thenApply(groups -> new DescribeGroups.Response(0, groups));
    }

    CompletableFuture<DeleteGroups.Response> delete(DeleteGroups.Request request) {
        return Futures.each(
                        new LinkedHashSet<>(request.groups()),
                        groupId -> Refusals.outcome(() -> delete(groupId))
                                .thenApply(error -> new DeleteGroups.Result(groupId, error)))
                .thenApply(results -> new DeleteGroups.Response(0, results));
    }

    CompletableFuture<OffsetDelete.Response> deleteOffsets(OffsetDelete.Request request) {
        return Refusal.answering(
                () -> deleteOffsets(request.groupId(), request.topics()),
                refusal -> new OffsetDelete.Response(refusal.error(), 0, List.of()));
    }

    private DescribeGroups.Group describe(String groupId) {
        Shard shard = coordinator.shardOf(groupId);
        if (!shard.has(groupId)) {
            return undescribed(groupId, ErrorCode.NONE, UNKNOWN_GROUP);
        }
        Group group = shard.group(groupId);
        boolean stable = group.state() == GroupState.STABLE;
        String protocol = stable ? group.generation().protocolName() : "";
        List<DescribeGroups.Member> members = group.roster().members().stream()
                .map(member -> new DescribeGroups.Member(
                        member.id(),
                        member.instanceId(),
                        member.clientId(),
                        member.clientHost(),
                        stable ? member.metadata(protocol) : Member.NOTHING,
                        stable ? member.assignment() : Member.NOTHING))
                .toList();
        return new DescribeGroups.Group(
                ErrorCode.NONE,
                groupId,
                group.state().label(),
                group.protocolType(),
                protocol,
                members,
                Metadata.OPERATIONS_OMITTED);
    }

    private static DescribeGroups.Group undescribed(String groupId, ErrorCode error, String state) {
        return new DescribeGroups.Group(error, groupId, state, "", "", List.of(), Metadata.OPERATIONS_OMITTED);
    }

    private CompletableFuture<Void> delete(String groupId) {
        Shard shard = shardThatHas(groupId);
        return shard.delete(() -> {
            if (shard.group(groupId).state() != GroupState.EMPTY) {
                throw Refusals.of(ErrorCode.NON_EMPTY_GROUP);
            }
            return Stream.concat(
                    tombstones(shard, groupId, partition -> true),
                    Stream.of(new GroupRecord.OfGeneration(groupId, null)));
        });
    }

    private CompletableFuture<OffsetDelete.Response> deleteOffsets(
            String groupId, List<OffsetDelete.TopicRequest> topics) {
        Shard shard = shardThatHas(groupId);
        Set<String> subscribed = Subscriptions.topicsOf(
                        shard.group(groupId).roster().members())
                .orElseThrow(() -> Refusals.of(ErrorCode.NON_EMPTY_GROUP));
        var doomed = new TreeSet<TopicPartition>();
        var reports = new ArrayList<OffsetDelete.TopicResponse>();
        for (OffsetDelete.TopicRequest topic : topics) {
            var verdicts = new ArrayList<OffsetDelete.PartitionResponse>();
            for (OffsetDelete.PartitionRequest named : topic.partitions()) {
                var partition = new TopicPartition(topic.name(), named.index());
                ErrorCode verdict = mayDelete(partition, subscribed);
                if (verdict == ErrorCode.NONE) {
                    doomed.add(partition);
                }
                verdicts.add(new OffsetDelete.PartitionResponse(named.index(), verdict));
            }
            reports.add(new OffsetDelete.TopicResponse(topic.name(), verdicts));
        }
        return shard.delete(() -> tombstones(shard, groupId, doomed::contains))
                .thenApply(done -> new OffsetDelete.Response(ErrorCode.NONE, 0, reports));
    }

    private ErrorCode mayDelete(TopicPartition partition, Set<String> subscribed) {
        if (coordinator.cluster().topicIdOf(partition).isEmpty()) {
            return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
        }
        return subscribed.contains(partition.topic()) ? ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC : ErrorCode.NONE;
    }

    private Shard shardThatHas(String groupId) {
        Shard shard = coordinator.shardOf(groupId);
        if (!shard.has(groupId)) {
            throw Refusals.of(ErrorCode.GROUP_ID_NOT_FOUND);
        }
        return shard;
    }

    private static Stream<GroupRecord> tombstones(Shard shard, String groupId, Predicate<TopicPartition> which) {
        return shard.partitionsOf(groupId).stream()
                .filter(which)
                .map(partition -> new GroupRecord.OfOffset(groupId, partition, null));
    }
}
