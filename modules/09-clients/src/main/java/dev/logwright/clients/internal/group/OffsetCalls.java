package dev.logwright.clients.internal.group;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetFetch;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** One attempt at an OffsetCommit or an OffsetFetch request, and its answers. */
public final class OffsetCalls {
    private final GroupSettings group;
    private final Coordinator coordinator;

    OffsetCalls(GroupSettings group, Coordinator coordinator) {
        this.group = group;
        this.coordinator = coordinator;
    }

    /** Whether the error is about the member that commits, and not about the offsets. */
    public static boolean concernsMembership(ErrorCode error) {
        return switch (error) {
            case REBALANCE_IN_PROGRESS, ILLEGAL_GENERATION, UNKNOWN_MEMBER_ID, FENCED_INSTANCE_ID -> true;
            default -> false;
        };
    }

    CompletableFuture<Map<TopicPartition, ErrorCode>> commit(
            Standing standing, Map<TopicPartition, Committed> offsets) {
        var partitions = new LinkedHashMap<TopicPartition, OffsetCommit.PartitionRequest>();
        offsets.forEach((name, at) -> partitions.put(
                name,
                new OffsetCommit.PartitionRequest(name.partition(), at.offset(), at.leaderEpoch(), at.metadata())));
        var request = new OffsetCommit.Request(
                group.id(),
                standing.generation(),
                standing.isMember() ? standing.memberId() : "",
                standing.isMember() ? group.instanceId() : null,
                /* retentionTimeMs= */ -1,
                ByTopic.nest(partitions, OffsetCommit.TopicRequest::new));
        return coordinator
                .send(OffsetCommit.API, request, 0, OffsetCalls::coordinatorsError)
                .thenApply(OffsetCalls::errorsIn);
    }

    /** Leaves out the partitions for which the group has committed nothing. */
    CompletableFuture<SortedMap<TopicPartition, Committed>> fetch(Collection<TopicPartition> wanted) {
        var partitions = new TreeMap<TopicPartition, Integer>();
        wanted.forEach(name -> partitions.put(name, name.partition()));
        var request = new OffsetFetch.Request(
                group.id(), ByTopic.nest(partitions, OffsetFetch.TopicRequest::new), /* requireStable= */ true);
        return coordinator
                .send(OffsetFetch.API, request, 0, OffsetFetch.Response::error)
                .thenApply(OffsetCalls::offsetsIn);
    }

    /** The response has no error of its own, and repeats the coordinator's in each partition. */
    private static ErrorCode coordinatorsError(OffsetCommit.Response response) {
        return errorsIn(response).values().stream()
                .filter(error -> error.isRetriable() && error != ErrorCode.UNKNOWN_TOPIC_OR_PARTITION)
                .findFirst()
                .orElse(ErrorCode.NONE);
    }

    private static Map<TopicPartition, ErrorCode> errorsIn(OffsetCommit.Response response) {
        var errors = new TreeMap<TopicPartition, ErrorCode>();
        response.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(each -> errors.put(new TopicPartition(topic.name(), each.index()), each.error())));
        return errors;
    }

    private static SortedMap<TopicPartition, Committed> offsetsIn(OffsetFetch.Response response) {
        check(response.error());
        var offsets = new TreeMap<TopicPartition, Committed>();
        ByTopic.flatten(
                        response.topics(),
                        OffsetFetch.TopicResponse::name,
                        OffsetFetch.TopicResponse::partitions,
                        OffsetFetch.PartitionResponse::index)
                .forEach((name, answer) -> {
                    check(answer.error());
                    if (answer.offset() >= 0) {
                        String metadata = Objects.requireNonNullElse(answer.metadata(), "");
                        offsets.put(name, new Committed(answer.offset(), answer.leaderEpoch(), metadata));
                    }
                });
        return offsets;
    }

    private static void check(ErrorCode error) {
        if (error != ErrorCode.NONE) {
            throw ClientFailure.of(error);
        }
    }
}
