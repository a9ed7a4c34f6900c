package dev.logwright.clients.internal.producer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.InitProducerId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the batches of a producer that has no transactions. A leader keeps an epoch for each producer, and lets the
 * numbers start again in a higher one. So a partition whose count is lost moves to its next epoch, which also shuts out
 * any copy of the abandoned batch that is still on its way.
 */
final class Idempotence implements Numbering {
    private final Bootstrap bootstrap;
    private final Map<TopicPartition, Stamp> next = new LinkedHashMap<>();
    private @Nullable Stamp first;
    private CompletableFuture<Void> asking = completedFuture(null);

    Idempotence(Bootstrap bootstrap) {
        this.bootstrap = bootstrap;
    }

    @Override
    public boolean isReady(TopicPartition partition) {
        return first != null || next.containsKey(partition);
    }

    @Override
    public CompletableFuture<Void> prepare(TopicPartition partition) {
        if (asking.isDone()) {
            var request = new InitProducerId.Request(null, Integer.MAX_VALUE, -1, (short) -1);
            asking = bootstrap.askAny(InitProducerId.API, request).thenAccept(this::identified);
        }
        return asking;
    }

    /** A leader recognizes a retry of any of a producer's last five batches. */
    @Override
    public int riders() {
        return 4;
    }

    @Override
    public Stamp take(TopicPartition partition, int records) {
        Stamp stamp = requireNonNull(next.getOrDefault(partition, first));
        next.put(partition, stamp.after(records));
        return stamp;
    }

    /** A leader that reports a gap has lost earlier batches, and so cannot have this one, which came after them. */
    @Override
    public boolean attemptFailed(TopicPartition partition, ErrorCode error) {
        boolean gap = error == ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER || error == ErrorCode.UNKNOWN_PRODUCER_ID;
        if (gap) {
            abandoned(partition);
        }
        return gap;
    }

    @Override
    public void abandoned(TopicPartition partition) {
        Stamp lost = requireNonNull(next.remove(partition));
        if (lost.epoch() < Short.MAX_VALUE) {
            next.put(partition, new Stamp(lost.producerId(), (short) (lost.epoch() + 1), 0));
        } else {
            first = null;
        }
    }

    private void identified(InitProducerId.Response response) {
        if (response.error() != ErrorCode.NONE) {
            bootstrap.rotate();
            throw ClientFailure.of(response.error());
        }
        first = new Stamp(response.producerId(), response.producerEpoch(), 0);
    }
}
