package dev.logwright.groups;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetFetch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Serves the question of what a group has committed, which is where a partition's new owner starts. */
final class OffsetFetchRequests {
    private final GroupCoordinator coordinator;

    OffsetFetchRequests(GroupCoordinator coordinator) {
        this.coordinator = coordinator;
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

    private OffsetFetch.Response answer(
            OffsetFetch.Request request,
            Map<TopicPartition, CommittedOffset> stored,
            Set<TopicPartition> withheld,
            ErrorCode error) {
        var offsets = new TreeMap<>(stored);
        offsets.entrySet().removeIf(entry -> !entry.getValue().appliesTo(entry.getKey(), coordinator.cluster()));
        Set<TopicPartition> asked = request.topics() == null ? offsets.keySet() : named(request.topics());
        var byTopic = new LinkedHashMap<String, List<OffsetFetch.PartitionResponse>>();
        for (TopicPartition partition : asked) {
            OffsetFetch.PartitionResponse answer = withheld.contains(partition)
                    ? report(partition, null, ErrorCode.UNSTABLE_OFFSET_COMMIT)
                    : report(partition, offsets.get(partition), error);
            byTopic.computeIfAbsent(partition.topic(), absent -> new ArrayList<>())
                    .add(answer);
        }
        var topics = new ArrayList<OffsetFetch.TopicResponse>();
        byTopic.forEach((name, partitions) -> topics.add(new OffsetFetch.TopicResponse(name, partitions)));
        return new OffsetFetch.Response(0, topics, error);
    }

    private static OffsetFetch.PartitionResponse report(
            TopicPartition partition, @Nullable CommittedOffset found, ErrorCode error) {
        int index = partition.partition();
        return found == null
                ? new OffsetFetch.PartitionResponse(index, OffsetFetch.NO_OFFSET, -1, "", error)
                : new OffsetFetch.PartitionResponse(
                        index, found.offset(), found.leaderEpoch(), found.metadata(), error);
    }

    /** Each counts once, or a small request could ask for one offset's metadata a hundred thousand times. */
    private static Set<TopicPartition> named(List<OffsetFetch.TopicRequest> topics) {
        var partitions = new LinkedHashSet<TopicPartition>();
        topics.forEach(topic ->
                topic.partitions().forEach(index -> partitions.add(new TopicPartition(topic.name(), index))));
        return partitions;
    }
}
