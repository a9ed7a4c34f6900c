package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Retries;
import dev.logwright.pubsub.KeyPartitioner;
import dev.logwright.pubsub.StickyPartitioner;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the partition for each record of one topic: the one that it names, or else the application's choice, or
 * else its key's, or else the sticky one. That takes the number of partitions, so records wait here, in order, while
 * it is being looked up.
 */
final class Router {
    private final String topic;
    private final EventLoop loop;
    private final Cluster cluster;
    private final Sender sender;
    private final @Nullable CustomPartitioner custom;
    private final Retries retries;
    private final StickyPartitioner sticky;
    private final Deque<PendingRecord> waiting = new ArrayDeque<>();
    private CompletableFuture<Void> routed = completedFuture(null);

    Router(
            String topic,
            Environment environment,
            ProducerSettings settings,
            Cluster cluster,
            Sender sender,
            @Nullable CustomPartitioner custom) {
        this.topic = topic;
        this.loop = environment.loop();
        this.cluster = cluster;
        this.sender = sender;
        this.custom = custom;
        this.retries = new Retries(loop, settings.client(), settings.metadataTimeoutMillis());
        this.sticky = new StickyPartitioner(environment.random(), settings.batchSize());
    }

    void route(PendingRecord record) {
        if (routed.isDone() && fits(record, cluster.partitionCount(topic))) {
            pass(record, cluster.partitionCount(topic));
            return;
        }
        waiting.addLast(record);
        if (routed.isDone()) {
            routed = new CompletableFuture<>();
            loop.when(
                    retries.run("send to '" + topic + "'", () -> cluster.lookUp(topic)), this::passAll, this::failAll);
        }
    }

    /** Completes when the records that are waiting now have gone to the sender, or failed. */
    CompletableFuture<Void> routed() {
        return routed;
    }

    private void passAll(int partitionCount) {
        while (!waiting.isEmpty()) {
            PendingRecord next = waiting.removeFirst();
            if (fits(next, partitionCount)) {
                pass(next, partitionCount);
            } else {
                ClientFailure failure = Cluster.noSuchPartition(topic, partitionCount);
                next.fail(failure.prevented(next.record().action()));
            }
        }
        routed.complete(null);
    }

    private void failAll(Throwable failure) {
        List<PendingRecord> failed = List.copyOf(waiting);
        CompletableFuture<Void> finished = routed;
        // First, so that a record sent by someone who hears of the failure starts a lookup of its own.
        waiting.clear();
        routed = completedFuture(null);
        failed.forEach(record -> record.fail(ClientFailure.from(failure)));
        finished.complete(null);
    }

    private static boolean fits(PendingRecord pending, int partitionCount) {
        return Objects.requireNonNullElse(pending.record().partition(), 0) < partitionCount;
    }

    private void pass(PendingRecord pending, int partitionCount) {
        int partition;
        try {
            partition = choose(pending.record(), partitionCount);
        } catch (ClientFailure failure) {
            pending.fail(failure.prevented(pending.record().action()));
            return;
        }
        sender.append(new TopicPartition(topic, partition), pending);
    }

    private int choose(OutgoingRecord record, int partitionCount) {
        if (record.partition() != null) {
            return record.partition();
        }
        if (custom != null) {
            return custom.checkedPartition(record, partitionCount);
        }
        if (record.key() != null) {
            return KeyPartitioner.partition(record.key(), partitionCount);
        }
        // An empty record counts for something, or a run of them would never move on.
        int size = (int) Math.max(1, record.payloadBytes());
        return sticky.partition(size, partitionCount, partition -> cluster.hasLeader(topic, partition));
    }
}
