package dev.logwright.simulator;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.check.Polls;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Reads one partition at {@code read_committed}, from its start. What it reads is checked (H5, H6). */
public final class CommittedReader {
    private final SimulatedCluster cluster;
    private final Caller caller;
    private final TopicPartition partition;
    private final Polls polls;
    private long position;

    public CommittedReader(SimulatedCluster cluster, String host, TopicPartition partition) {
        this.cluster = cluster;
        this.partition = partition;
        caller = new Caller(cluster.world(), host);
        polls = cluster.checks().committedPollsOf(host);
    }

    public long position() {
        return position;
    }

    /** Call this only between polls. */
    public void seek(long offset) {
        position = offset;
        polls.forget(partition);
    }

    /** Fetches once, and gives the records that an application would be given. */
    public CompletableFuture<List<Content>> poll() {
        return cluster.world()
                .decisions()
                .leaderOf(partition)
                .map(cluster::broker)
                .map(leader -> caller.fetch(leader, partition, position, true)
                        .thenApply(
                                answer -> answer.map(got -> take(leader, got)).orElse(List.of())))
                .orElseGet(() -> CompletableFuture.completedFuture(List.of()));
    }

    /** Lets time pass until it has read as far as the last stable offset is now. */
    public List<Content> readOn() {
        long end = cluster.leader(partition).replica(partition).orElseThrow().visibleEnd(true);
        List<Content> records = new ArrayList<>();
        for (long deadline = cluster.world().now() + Operator.PATIENCE_MILLIS; position < end; cluster.advance(1)) {
            if (cluster.world().now() > deadline) {
                throw cluster.world()
                        .fatal(
                                Invariant.THE_CLUSTER_RECOVERS,
                                Operator.gaveUp("a reader to reach the end of " + partition));
            }
            records.addAll(cluster.await(poll()));
        }
        return records;
    }

    private List<Content> take(SimulatedBroker leader, Fetch.PartitionResponse response) {
        if (response.error() == ErrorCode.OFFSET_OUT_OF_RANGE) {
            leader.replica(partition).ifPresent(replica -> seek(replica.startOffset()));
        }
        List<RecordBatch> batches = Batches.in(response.records());
        List<Content> records = new ArrayList<>();
        for (LogRecord record :
                Batches.committed(batches, Objects.requireNonNullElse(response.abortedTransactions(), List.of()))) {
            if (record.offset() >= position) {
                polls.got(partition, record.offset());
                records.add(Content.of(record));
            }
        }
        batches.forEach(batch -> position = batch.nextOffset());
        return records;
    }
}
