package dev.logwright.clients.internal.consumer;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.OffsetForLeaderEpoch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks a partition's leader about places in its log. Each call makes one attempt. */
final class OffsetFinder {
    private final Connections connections;
    private final Cluster cluster;
    private final byte isolationLevel;

    OffsetFinder(Connections connections, Cluster cluster, byte isolationLevel) {
        this.connections = connections;
        this.cluster = cluster;
        this.isolationLevel = isolationLevel;
    }

    /** The timestamp may be {@link ListOffsets#EARLIEST} or {@link ListOffsets#LATEST}. */
    CompletableFuture<ListOffsets.PartitionResponse> find(TopicPartition partition, long timestamp) {
        return askLeader(partition, leader -> {
            var wanted =
                    new ListOffsets.PartitionRequest(partition.partition(), cluster.leaderEpoch(partition), timestamp);
            var topic = new ListOffsets.TopicRequest(partition.topic(), List.of(wanted));
            var request = new ListOffsets.Request(FetchCall.NOT_A_REPLICA, isolationLevel, List.of(topic));
            return connections
                    .send(leader, ListOffsets.API, request)
                    .thenApply(response -> only(
                            response.topics().stream().flatMap(each -> each.partitions().stream()),
                            ListOffsets.PartitionResponse::error));
        });
    }

    /** Asks the leader of {@code currentEpoch} where an earlier epoch ends. */
    CompletableFuture<Position> endOfEpoch(TopicPartition partition, int epoch, int currentEpoch) {
        var wanted = new OffsetForLeaderEpoch.PartitionRequest(partition.partition(), currentEpoch, epoch);
        var topic = new OffsetForLeaderEpoch.TopicRequest(partition.topic(), List.of(wanted));
        var request = new OffsetForLeaderEpoch.Request(FetchCall.NOT_A_REPLICA, List.of(topic));
        return askLeader(
                partition,
                leader -> connections
                        .send(leader, OffsetForLeaderEpoch.API, request)
                        .thenApply(response -> only(
                                response.topics().stream().flatMap(each -> each.partitions().stream()),
                                OffsetForLeaderEpoch.PartitionResponse::error))
                        .thenApply(answer -> new Position(answer.endOffset(), answer.leaderEpoch())));
    }

    private <T> CompletableFuture<T> askLeader(TopicPartition partition, Function<Address, CompletableFuture<T>> ask) {
        return cluster.findLeader(partition).thenCompose(ask).exceptionallyCompose(failure -> {
            cluster.reconsider(partition, ClientFailure.from(failure));
            return failedFuture(failure);
        });
    }

    private static <T> T only(Stream<T> answers, Function<T, ErrorCode> errorIn) {
        T answer = answers.findFirst().orElseThrow(ByTopic::leftOut);
        if (errorIn.apply(answer) != ErrorCode.NONE) {
            throw ClientFailure.of(errorIn.apply(answer));
        }
        return answer;
    }
}
