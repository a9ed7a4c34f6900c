package dev.logwright.broker.handler;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteRecords;
import dev.logwright.wire.message.DeleteRecords.PartitionRequest;
import dev.logwright.wire.message.DeleteRecords.PartitionResponse;
import dev.logwright.wire.message.DeleteRecords.Request;
import dev.logwright.wire.message.DeleteRecords.Response;
import dev.logwright.wire.message.DeleteRecords.TopicRequest;
import dev.logwright.wire.message.DeleteRecords.TopicResponse;
import java.util.concurrent.CompletableFuture;

/** Moves the start of partitions forward, without waiting for retention to. */
public final class DeleteRecordsHandler implements Handler<Request, Response> {
    private final Partitions partitions;

    public DeleteRecordsHandler(Partitions partitions) {
        this.partitions = partitions;
    }

    @Override
    public Api<Request, Response> api() {
        return DeleteRecords.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        var mentions = new Mentions();
        return Futures.each(request.topics(), topic -> inTopic(topic, mentions, request.timeoutMs()))
                .thenApply(topics -> new Response(0, topics));
    }

    private CompletableFuture<TopicResponse> inTopic(TopicRequest topic, Mentions mentions, int timeoutMs) {
        return Futures.each(
                        topic.partitions(),
                        asked -> Refusal.answering(
                                () -> delete(mentions.first(topic.name(), asked.index()), asked, timeoutMs),
                                refusal -> new PartitionResponse(asked.index(), -1, refusal.error())))
                .thenApply(responses -> new TopicResponse(topic.name(), responses));
    }

    private CompletableFuture<PartitionResponse> delete(TopicPartition id, PartitionRequest asked, int timeoutMs) {
        Partition partition = partitions.leading(id, Partitions.ANY_EPOCH);
        long offset = asked.offset() == DeleteRecords.HIGH_WATERMARK ? partition.highWatermark() : asked.offset();
        return partition
                .deleteRecordsBefore(offset, timeoutMs)
                .thenApply(start -> new PartitionResponse(asked.index(), start, ErrorCode.NONE));
    }
}
