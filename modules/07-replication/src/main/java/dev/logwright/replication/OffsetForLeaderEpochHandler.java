package dev.logwright.replication;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.Log;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetForLeaderEpoch;
import dev.logwright.wire.message.OffsetForLeaderEpoch.PartitionRequest;
import dev.logwright.wire.message.OffsetForLeaderEpoch.PartitionResponse;
import dev.logwright.wire.message.OffsetForLeaderEpoch.Request;
import dev.logwright.wire.message.OffsetForLeaderEpoch.Response;
import dev.logwright.wire.message.OffsetForLeaderEpoch.TopicResponse;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Lets a consumer find out whether an unclean election has taken away records that it has read. */
public final class OffsetForLeaderEpochHandler implements Handler<Request, Response> {
    private static final EpochEnd UNKNOWN = new EpochEnd(EpochEnd.NO_EPOCH, -1);

    private final Partitions partitions;
    private final Function<TopicPartition, Optional<? extends EpochHistory>> histories;

    /** For a broker that is alone, whose only epoch is its present one. */
    public OffsetForLeaderEpochHandler(Partitions partitions) {
        this(partitions, partition -> Optional.empty());
    }

    OffsetForLeaderEpochHandler(
            Partitions partitions, Function<TopicPartition, Optional<? extends EpochHistory>> histories) {
        this.partitions = partitions;
        this.histories = histories;
    }

    @Override
    public Api<Request, Response> api() {
        return OffsetForLeaderEpoch.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        List<TopicResponse> topics = request.topics().stream()
                .map(topic -> new TopicResponse(
                        topic.name(),
                        topic.partitions().stream()
                                .map(asked -> answer(topic.name(), asked))
                                .toList()))
                .toList();
        return CompletableFuture.completedFuture(new Response(0, topics));
    }

    private PartitionResponse answer(String topic, PartitionRequest asked) {
        try {
            Partition partition =
                    partitions.leading(new TopicPartition(topic, asked.index()), asked.currentLeaderEpoch());
            return response(asked, ErrorCode.NONE, endOf(asked.leaderEpoch(), partition));
        } catch (Refusal refusal) {
            return response(asked, refusal.error(), UNKNOWN);
        }
    }

    private EpochEnd endOf(int epoch, Partition partition) {
        Log log = partition.log();
        if (epoch < 0 || epoch > partition.leaderEpoch()) {
            return UNKNOWN;
        }
        if (epoch == partition.leaderEpoch()) {
            return new EpochEnd(epoch, log.endOffset());
        }
        // An epoch from before the start of the log ended there at the latest.
        return histories
                .apply(partition.id())
                .flatMap(history -> history.endOf(epoch))
                .orElse(new EpochEnd(epoch, log.startOffset()));
    }

    private static PartitionResponse response(PartitionRequest asked, ErrorCode error, EpochEnd end) {
        return new PartitionResponse(error, asked.index(), end.epoch(), end.endOffset());
    }
}
