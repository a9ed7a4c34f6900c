package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Records for one partition that succeed or fail together. It takes more of them until it is first sent. */
final class ProducerBatch {
    private final TopicPartition partition;
    private final long createdAt;
    private final List<CompletableFuture<Receipt>> results = new ArrayList<>();
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private @Nullable BatchBuilder builder;
    private Chunk bytes = Chunk.EMPTY;

    /** The first record goes in whatever its size. */
    ProducerBatch(TopicPartition partition, Compression compression, PendingRecord first) {
        this.partition = partition;
        this.createdAt = first.acceptedAt();
        this.builder = new BatchBuilder(compression);
        tryAppend(first, Integer.MAX_VALUE);
    }

    /** Returns false if the batch is sealed, or the record would take it over the limit. */
    boolean tryAppend(PendingRecord pending, int limit) {
        OutgoingRecord record = pending.record();
        if (builder == null || builder.sizeWith(pending.timestamp(), record.key(), record.value(), List.of()) > limit) {
            return false;
        }
        builder.append(pending.timestamp(), record.key(), record.value());
        results.add(pending.result());
        return true;
    }

    /** Compresses the batch, the first time, and returns its bytes. Every retry sends the same ones. */
    Chunk seal() {
        if (builder != null) {
            bytes = Chunk.of(builder.build().buffer());
            builder = null;
        }
        return bytes;
    }

    boolean hasRoom(int limit) {
        return builder != null && builder.sizeInBytes() < limit;
    }

    long createdAt() {
        return createdAt;
    }

    int recordCount() {
        return results.size();
    }

    /** Completes after every record's own future, whether they succeeded or failed. */
    CompletableFuture<Void> finished() {
        return finished;
    }

    /** The base offset is negative if it is not known. */
    void succeed(long baseOffset) {
        for (int i = 0; i < results.size(); i++) {
            results.get(i).complete(new Receipt(partition, baseOffset < 0 ? -1 : baseOffset + i));
        }
        finished.complete(null);
    }

    void fail(ClientFailure failure) {
        results.forEach(result -> result.completeExceptionally(failure));
        finished.complete(null);
    }
}
