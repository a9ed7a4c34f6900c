package dev.logwright.groups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Clock;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.TxnOffsetCommit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Serves commits of offsets: those of consumers, and those that producers make in their transactions. */
final class CommitRequests {
    private final GroupCoordinator coordinator;
    private final int maxMetadataBytes;
    private final Clock clock;

    CommitRequests(GroupCoordinator coordinator, GroupSettings settings, Clock clock) {
        this.coordinator = coordinator;
        this.maxMetadataBytes = settings.get(GroupSettings.METADATA_MAX_BYTES);
        this.clock = clock;
    }

    /** Each partition may be refused for a reason of its own. The rest are committed together. */
    CompletableFuture<OffsetCommit.Response> commit(OffsetCommit.Request request) {
        return commit(request, null).thenApply(topics -> new OffsetCommit.Response(0, topics));
    }

    /** As {@link #commit}, but the offsets wait for the transaction's outcome. */
    CompletableFuture<TxnOffsetCommit.Response> commitInTransaction(TxnOffsetCommit.Request request) {
        List<OffsetCommit.TopicRequest> topics = request.topics().stream()
                .map(topic -> new OffsetCommit.TopicRequest(
                        topic.name(),
                        topic.partitions().stream()
                                .map(sent -> new OffsetCommit.PartitionRequest(
                                        sent.index(), sent.offset(), sent.leaderEpoch(), sent.metadata()))
                                .toList()))
                .toList();
        var plain = new OffsetCommit.Request(
                request.groupId(), request.generationId(), request.memberId(), request.groupInstanceId(), -1, topics);
        var transaction =
                new OffsetsLog.Transaction(request.transactionalId(), request.producerId(), request.producerEpoch());
        return commit(plain, transaction).thenApply(answers -> new TxnOffsetCommit.Response(0, answers));
    }

    private CompletableFuture<List<OffsetCommit.TopicResponse>> commit(
            OffsetCommit.Request request, OffsetsLog.@Nullable Transaction transaction) {
        Cluster cluster = coordinator.cluster();
        return Refusals.outcome(() -> write(request, transaction, cluster))
                .thenApply(outcome -> request.topics().stream()
                        .map(topic -> report(topic, cluster, outcome))
                        .toList());
    }

    private CompletableFuture<Void> write(
            OffsetCommit.Request request, OffsetsLog.@Nullable Transaction transaction, Cluster cluster) {
        Shard shard = coordinator.shardOf(request.groupId());
        Group group = shard.group(request.groupId());
        var claim = new Claim(request.generationId(), request.memberId(), request.groupInstanceId());
        Refusals.check(group.judge(claim, transaction == null ? Fence::ofCommit : CommitRequests::judgeInTransaction));

        Map<TopicPartition, CommittedOffset> offsets = acceptable(request, cluster);
        coordinator.requireRoom(
                growth(shard.log(), group.id(), offsets, transaction != null), ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
        var records = new ArrayList<GroupRecord>();
        offsets.forEach((partition, offset) -> records.add(new GroupRecord.OfOffset(group.id(), partition, offset)));
        return records.isEmpty() ? completedFuture(null) : shard.log().write(records, transaction);
    }

    /** The fence's rule for a commit, with two allowances for a producer, which commits on a member's behalf. */
    private static ErrorCode judgeInTransaction(Fence fence, Claim claim) {
        // Older versions of the request cannot say whose offsets these are.
        if (claim.generationId() < 0 && claim.memberId().isEmpty()) {
            return ErrorCode.NONE;
        }
        // A producer cannot join the group again, so it is never told to.
        ErrorCode verdict = fence.ofCommit(claim);
        return verdict == ErrorCode.REBALANCE_IN_PROGRESS ? ErrorCode.NONE : verdict;
    }

    /** Returns how much more memory the group would take. An offset that replaces another adds only a longer text. */
    private static long growth(
            OffsetsLog log, String groupId, Map<TopicPartition, CommittedOffset> offsets, boolean inTransaction) {
        Map<TopicPartition, CommittedOffset> stored = log.store().offsets(groupId);
        // Each open transaction holds an offset of its own. Only the first for a partition is taken to replace the old.
        Set<TopicPartition> contested =
                new TreeSet<>(inTransaction ? log.undecided(groupId).toList() : List.of());
        long growth = 0;
        for (var entry : offsets.entrySet()) {
            CommittedOffset old = stored.get(entry.getKey());
            growth += old == null || contested.contains(entry.getKey())
                    ? new GroupRecord.OfOffset(groupId, entry.getKey(), entry.getValue()).sizeInBytes()
                    : Sizes.of(entry.getValue().metadata()) - Sizes.of(old.metadata());
        }
        return growth;
    }

    private Map<TopicPartition, CommittedOffset> acceptable(OffsetCommit.Request request, Cluster cluster) {
        var offsets = new LinkedHashMap<TopicPartition, CommittedOffset>();
        for (OffsetCommit.TopicRequest sent : request.topics()) {
            for (OffsetCommit.PartitionRequest partition : sent.partitions()) {
                if (objection(sent.name(), partition, cluster) == ErrorCode.NONE) {
                    var id = new TopicPartition(sent.name(), partition.index());
                    UUID topicId = cluster.topicIdOf(id).orElseThrow();
                    offsets.put(
                            id,
                            new CommittedOffset(
                                    partition.offset(),
                                    partition.leaderEpoch(),
                                    metadata(partition),
                                    clock.wallMillis(),
                                    topicId));
                }
            }
        }
        return offsets;
    }

    private ErrorCode objection(String topic, OffsetCommit.PartitionRequest partition, Cluster cluster) {
        if (cluster.topicIdOf(new TopicPartition(topic, partition.index())).isEmpty()) {
            return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
        }
        boolean tooLong = metadata(partition).getBytes(UTF_8).length > maxMetadataBytes;
        return tooLong ? ErrorCode.OFFSET_METADATA_TOO_LARGE : ErrorCode.NONE;
    }

    private OffsetCommit.TopicResponse report(OffsetCommit.TopicRequest sent, Cluster cluster, ErrorCode outcome) {
        var partitions = new ArrayList<OffsetCommit.PartitionResponse>();
        for (OffsetCommit.PartitionRequest partition : sent.partitions()) {
            ErrorCode error = outcome == ErrorCode.NONE ? objection(sent.name(), partition, cluster) : outcome;
            partitions.add(new OffsetCommit.PartitionResponse(partition.index(), error));
        }
        return new OffsetCommit.TopicResponse(sent.name(), partitions);
    }

    private static String metadata(OffsetCommit.PartitionRequest partition) {
        return Objects.requireNonNullElse(partition.metadata(), "");
    }
}
