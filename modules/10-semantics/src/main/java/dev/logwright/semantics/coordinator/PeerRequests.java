package dev.logwright.semantics.coordinator;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.AppendGate.Offer;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Serves what brokers ask of each other about transactions, and of themselves. */
record PeerRequests(Partitions partitions, Function<String, Shard> shards) {
    static final int MARKER_TIMEOUT_MILLIS = 2_000;

    CompletableFuture<WriteMarkers.Response> writeMarkers(WriteMarkers.Request request) {
        return Futures.each(
                        request.targets(),
                        target -> Refusal.answering(() -> write(request.marker(), target), refusal -> List.of()))
                .thenApply(written -> new WriteMarkers.Response(
                        written.stream().flatMap(List::stream).toList()));
    }

    CompletableFuture<VerifyTransaction.Response> verify(VerifyTransaction.Request request) {
        return Refusal.answering(
                () -> {
                    Shard shard = shards.apply(request.transactionalId());
                    Transaction state = shard.committed(request.transactionalId())
                            .orElseThrow(() -> new Refusal(ErrorCode.INVALID_PRODUCER_ID_MAPPING, "the id is unknown"));
                    TransactionRule.requireOwner(state, request.producer());
                    boolean included = state.status() == Status.ONGOING
                            && state.partitions().contains(request.partition());
                    return completedFuture(new VerifyTransaction.Response(
                            included ? ErrorCode.NONE : ErrorCode.INVALID_TXN_STATE, shard.epoch()));
                },
                refusal -> new VerifyTransaction.Response(refusal.error(), -1));
    }

    private CompletableFuture<List<TopicPartition>> write(WriteMarkers.Marker marker, WriteMarkers.Target target) {
        RecordBatch batch = new TransactionMarker(marker.committed(), marker.coordinatorEpoch())
                .toBatch(marker.producer().producerId(), marker.producer().epoch(), marker.decidedAt());
        return partitions
                .leading(target.partition(), target.leaderEpoch())
                .append(new Offer(batch, true, null), MARKER_TIMEOUT_MILLIS)
                .thenApply(offset -> List.of(target.partition()));
    }
}
