package dev.logwright.groups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Clock;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetFetch;
import dev.logwright.wire.message.TxnOffsetCommit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Serves commits, and the question of what was committed. */
final class OffsetRequests {
    private final GroupCoordinator coordinator;
    private final int maxMetadataBytes;
    private final Clock clock;

    OffsetRequests(GroupCoordinator coordinator, GroupSettings settings, Clock clock) {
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

    CompletableFuture<OffsetFetch.Response> fetch(OffsetFetch.Request request) {
        String groupId = request.groupId();
        return Refusals.answering(
                () -> {
                    OffsetsLog log = coordinator.shardOf(groupId).log();
                    var stored = log.store().offsets(groupId);
                    // A partition's new owner must not start from an offset that its last owner is about to move.
                    var withheld = new TreeSet<>(
                            request.requireStable() ? log.undecided(groupId).toList() : List.of());
                    return answer(request, stored, withheld, ErrorCode.NONE);
                },
                error -> answer(request, Collections.emptySortedMap(), new TreeSet<>(), error));
    }

    private CompletableFuture<List<OffsetCommit.TopicResponse>> commit(
            OffsetCommit.Request request, OffsetsLog.@Nullable Transaction transaction) {
        Cluster cluster = coordinator.cluster();
        return Refusals.outcome(() -> write(request, transaction, cluster))
                .thenApply(outcome -> request.topics().stream()
                        .map(topic -> report(topic, cluster, outcome))
                        .toList());
    }

    /** A producer cannot rejoin, so it is never told to. And one of an older version cannot say whose offsets it sends. */
    private static ErrorCode judgeInTransaction(Fence fence, Claim claim) {
        if (claim.generationId() < 0 && claim.memberId().isEmpty()) {
            return ErrorCode.NONE;
        }
        ErrorCode verdict = fence.ofCommit(claim);
        return verdict == ErrorCode.REBALANCE_IN_PROGRESS ? ErrorCode.NONE : verdict;
    }

    private CompletableFuture<Void> write(
            OffsetCommit.Request request, OffsetsLog.@Nullable Transaction transaction, Cluster cluster) {
        Shard shard = coordinator.shardOf(request.groupId());
        Group group = shard.group(request.groupId());
        var claim = new Claim(request.generationId(), request.memberId(), request.groupInstanceId());
        Refusals.check(group.judge(claim, transaction == null ? Fence::ofCommit : OffsetRequests::judgeInTransaction));

        Map<TopicPartition, CommittedOffset> stored = shard.log().store().offsets(group.id());
        // Each open transaction holds an offset of its own. Only the first for a partition is taken to replace the old.
        Set<TopicPartition> contested = new TreeSet<>(
                transaction == null
                        ? List.of()
                        : shard.log().undecided(group.id()).toList());
        var records = new ArrayList<GroupRecord>();
        long growth = 0;
        for (var entry : acceptable(request, cluster).entrySet()) {
            var record = new GroupRecord.OfOffset(group.id(), entry.getKey(), entry.getValue());
            CommittedOffset old = stored.get(entry.getKey());
            growth += old == null || contested.contains(entry.getKey())
                    ? record.sizeInBytes()
                    : Sizes.of(entry.getValue().metadata()) - Sizes.of(old.metadata());
            records.add(record);
        }
        coordinator.requireRoom(growth, ErrorCode.INVALID_COMMIT_OFFSET_SIZE);
        return records.isEmpty() ? completedFuture(null) : shard.log().write(records, transaction);
    }

    private Map<TopicPartition, CommittedOffset> acceptable(OffsetCommit.Request request, Cluster cluster) {
        var offsets = new LinkedHashMap<TopicPartition, CommittedOffset>();
        for (OffsetCommit.TopicRequest sent : request.topics()) {
            for (OffsetCommit.PartitionRequest partition : sent.partitions()) {
                if (judge(sent.name(), partition, cluster) == ErrorCode.NONE) {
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

    private ErrorCode judge(String topic, OffsetCommit.PartitionRequest partition, Cluster cluster) {
        if (cluster.topicIdOf(new TopicPartition(topic, partition.index())).isEmpty()) {
            return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
        }
        boolean tooLong = metadata(partition).getBytes(UTF_8).length > maxMetadataBytes;
        return tooLong ? ErrorCode.OFFSET_METADATA_TOO_LARGE : ErrorCode.NONE;
    }

    private OffsetCommit.TopicResponse report(OffsetCommit.TopicRequest sent, Cluster cluster, ErrorCode outcome) {
        var partitions = new ArrayList<OffsetCommit.PartitionResponse>();
        for (OffsetCommit.PartitionRequest partition : sent.partitions()) {
            ErrorCode error = outcome == ErrorCode.NONE ? judge(sent.name(), partition, cluster) : outcome;
            partitions.add(new OffsetCommit.PartitionResponse(partition.index(), error));
        }
        return new OffsetCommit.TopicResponse(sent.name(), partitions);
    }

    private OffsetFetch.Response answer(
            OffsetFetch.Request request,
            Map<TopicPartition, CommittedOffset> stored,
            Set<TopicPartition> withheld,
            ErrorCode error) {
        var offsets = new TreeMap<>(stored);
        offsets.entrySet().removeIf(entry -> !entry.getValue().appliesTo(entry.getKey(), coordinator.cluster()));
        var byTopic = new LinkedHashMap<String, List<OffsetFetch.PartitionResponse>>();
        for (TopicPartition partition : request.topics() == null ? offsets.keySet() : named(request.topics())) {
            CommittedOffset found = withheld.contains(partition) ? null : offsets.get(partition);
            ErrorCode why = withheld.contains(partition) ? ErrorCode.UNSTABLE_OFFSET_COMMIT : error;
            byTopic.computeIfAbsent(partition.topic(), absent -> new ArrayList<>())
                    .add(
                            found == null
                                    ? new OffsetFetch.PartitionResponse(
                                            partition.partition(), OffsetFetch.NO_OFFSET, -1, "", why)
                                    : new OffsetFetch.PartitionResponse(
                                            partition.partition(),
                                            found.offset(),
                                            found.leaderEpoch(),
                                            found.metadata(),
                                            error));
        }
        var topics = new ArrayList<OffsetFetch.TopicResponse>();
        byTopic.forEach((name, partitions) -> topics.add(new OffsetFetch.TopicResponse(name, partitions)));
        return new OffsetFetch.Response(0, topics, error);
    }

    /** Each counts once, or a small request could ask for one offset's metadata a hundred thousand times. */
    private static Set<TopicPartition> named(List<OffsetFetch.TopicRequest> topics) {
        var partitions = new LinkedHashSet<TopicPartition>();
        topics.forEach(topic ->
                topic.partitions().forEach(index -> partitions.add(new TopicPartition(topic.name(), index))));
        return partitions;
    }

    private static String metadata(OffsetCommit.PartitionRequest partition) {
        return Objects.requireNonNullElse(partition.metadata(), "");
    }
}
