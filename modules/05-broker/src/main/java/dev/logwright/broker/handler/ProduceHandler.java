package dev.logwright.broker.handler;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.AppendGate.Offer;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.broker.settings.TopicConfig;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Clock;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TimestampType;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Produce;
import dev.logwright.wire.message.Produce.PartitionRequest;
import dev.logwright.wire.message.Produce.PartitionResponse;
import dev.logwright.wire.message.Produce.Request;
import dev.logwright.wire.message.Produce.Response;
import dev.logwright.wire.message.Produce.TopicRequest;
import dev.logwright.wire.message.Produce.TopicResponse;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Appends a batch to each partition in a request. A batch is checked where it lies and written from there. */
public final class ProduceHandler implements Handler<Request, Response> {
    private static final Logger LOG = LoggerFactory.getLogger(ProduceHandler.class);
    private static final short ACKS_ALL = -1;
    private static final int FIRST_VERSION_WITH_ZSTD = 7;

    private final Partitions partitions;
    private final Clock clock;
    private final int maxDecompressedBytes;

    /** The limit on decompressed bytes is for all of one request's batches together. */
    public ProduceHandler(Partitions partitions, Clock clock, int maxDecompressedBytes) {
        this.partitions = partitions;
        this.clock = clock;
        this.maxDecompressedBytes = maxDecompressedBytes;
    }

    @Override
    public Api<Request, Response> api() {
        return Produce.API;
    }

    @Override
    public boolean mayOverlap() {
        return true;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        var delivery = new Delivery(request, exchange.header().apiVersion());
        return Futures.each(request.topics(), delivery::toTopic).thenApply(topics -> {
            Refusal refusal = delivery.firstRefusal;
            if (refusal != null && !refusal.error().needsFreshMetadata()) {
                LOG.warn("Refused a batch: {}", refusal.getMessage()); // The response has no room for the reason.
            }
            if (request.acks() == 0) {
                exchange.sendNoReply();
                if (refusal != null) {
                    // The only way to tell this producer anything. It will fetch metadata before it sends again.
                    exchange.hangUp("a write with acks=0 failed: " + refusal.getMessage());
                }
            }
            return new Response(topics, 0);
        });
    }

    /** One request, on its way to its partitions. */
    private final class Delivery {
        private final Request request;
        private final int version;
        private final Unpacker unpacker = new Unpacker(maxDecompressedBytes);
        private final Mentions mentions = new Mentions();
        private @Nullable Refusal firstRefusal;

        Delivery(Request request, int version) {
            this.request = request;
            this.version = version;
        }

        CompletableFuture<TopicResponse> toTopic(TopicRequest topic) {
            return Futures.each(
                            topic.partitions(),
                            sent -> Refusal.answering(
                                    () -> append(topic.name(), sent), refusal -> refused(sent, refusal)))
                    .thenApply(responses -> new TopicResponse(topic.name(), responses));
        }

        private CompletableFuture<PartitionResponse> append(String topic, PartitionRequest sent) {
            if (request.acks() < ACKS_ALL || request.acks() > 1) {
                throw new Refusal(ErrorCode.INVALID_REQUIRED_ACKS, "acks must be 0, 1 or -1, not " + request.acks());
            }
            if (Topic.isInternal(topic)) {
                throw new Refusal(ErrorCode.INVALID_TOPIC_EXCEPTION, "only the brokers may write to " + topic);
            }
            Partition partition = partitions.leading(mentions.first(topic, sent.index()), Partitions.ANY_EPOCH);
            RecordBatch batch = validated(sent, partition.config());
            boolean stamped = batch.header().timestampType() == TimestampType.LOG_APPEND_TIME;
            long appendTime = stamped ? batch.maxTimestamp() : BatchHeader.NO_TIMESTAMP;
            return partition
                    .append(
                            new Offer(batch, request.acks() == ACKS_ALL, request.transactionalId()),
                            request.timeoutMs())
                    .thenApply(offset -> new PartitionResponse(
                            sent.index(), ErrorCode.NONE, offset, appendTime, partition.startOffset()));
        }

        private RecordBatch validated(PartitionRequest sent, TopicConfig config) {
            ByteBuffer bytes =
                    sent.records() instanceof Chunk.Bytes present ? present.buffer() : ByteBuffer.allocate(0);
            var rules = new BatchRules(
                    config.maxMessageBytes(), config.log().cleanupPolicy().compacts(), config.timestampType());
            long now = clock.wallMillis();
            RecordBatch batch = ProduceValidation.admit(bytes, rules, unpacker, now);
            // A record from the future would start a segment of its own, and keep retention from ever deleting it.
            if (batch.maxTimestamp() > now && batch.maxTimestamp() - now > config.maxTimestampLeadMs()) {
                throw new Refusal(
                        ErrorCode.INVALID_TIMESTAMP,
                        "the timestamp " + batch.maxTimestamp() + " is more than message.timestamp.after.max.ms ahead");
            }
            if (batch.header().compression() == Compression.ZSTD && version < FIRST_VERSION_WITH_ZSTD) {
                throw new Refusal(ErrorCode.UNSUPPORTED_COMPRESSION_TYPE, "zstd needs a later version of Produce");
            }
            return batch;
        }

        private PartitionResponse refused(PartitionRequest sent, Refusal refusal) {
            if (firstRefusal == null) {
                firstRefusal = refusal;
            }
            return new PartitionResponse(sent.index(), refusal.error(), -1, BatchHeader.NO_TIMESTAMP, -1);
        }
    }
}
