package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.storage.TimestampedOffset;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.ListOffsets.PartitionRequest;
import dev.logwright.wire.message.ListOffsets.PartitionResponse;
import dev.logwright.wire.message.ListOffsets.Request;
import dev.logwright.wire.message.ListOffsets.Response;
import dev.logwright.wire.message.ListOffsets.TopicRequest;
import dev.logwright.wire.message.ListOffsets.TopicResponse;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;

/** Tells a consumer where to begin: at the start, at the end, or at a time. */
public final class ListOffsetsHandler implements Handler<Request, Response> {
    private static final TimestampedOffset NOT_FOUND = new TimestampedOffset(-1, -1, -1);

    private final Partitions partitions;

    public ListOffsetsHandler(Partitions partitions) {
        this.partitions = partitions;
    }

    @Override
    public Api<Request, Response> api() {
        return ListOffsets.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        boolean readCommitted = request.isolationLevel() == FetchHandler.READ_COMMITTED;
        var mentions = new Mentions();
        var topics = new ArrayList<TopicResponse>();
        for (TopicRequest topic : request.topics()) {
            var answers = new ArrayList<PartitionResponse>();
            for (PartitionRequest asked : topic.partitions()) {
                answers.add(answer(topic.name(), asked, readCommitted, mentions));
            }
            topics.add(new TopicResponse(topic.name(), answers));
        }
        return CompletableFuture.completedFuture(new Response(0, topics));
    }

    private PartitionResponse answer(String topic, PartitionRequest asked, boolean readCommitted, Mentions mentions) {
        try {
            Partition partition = partitions.leading(mentions.first(topic, asked.index()), asked.currentLeaderEpoch());
            return response(asked, ErrorCode.NONE, find(partition, asked.timestamp(), readCommitted));
        } catch (Refusal refusal) {
            return response(asked, refusal.error(), NOT_FOUND);
        }
    }

    private static TimestampedOffset find(Partition partition, long time, boolean readCommitted) {
        if (time == ListOffsets.EARLIEST) {
            // The epoch in which that record was written is not kept, and -1 says so.
            return new TimestampedOffset(partition.startOffset(), -1, -1);
        }
        if (!partition.knowsWhatIsCommitted()) {
            // An answer now could be lower than the last leader's. OFFSET_NOT_AVAILABLE would need version 5.
            throw new Refusal(ErrorCode.LEADER_NOT_AVAILABLE, "the new leader's high watermark is still catching up");
        }
        if (time == ListOffsets.LATEST) {
            return new TimestampedOffset(partition.visibleEnd(readCommitted), -1, partition.leaderEpoch());
        }
        if (time < 0) {
            throw new Refusal(ErrorCode.UNSUPPORTED_VERSION, "the special time " + time + " needs a later version");
        }
        return partition.offsetForTime(time, readCommitted).orElse(NOT_FOUND);
    }

    private static PartitionResponse response(PartitionRequest asked, ErrorCode error, TimestampedOffset found) {
        return new PartitionResponse(asked.index(), error, found.timestamp(), found.offset(), found.leaderEpoch());
    }
}
