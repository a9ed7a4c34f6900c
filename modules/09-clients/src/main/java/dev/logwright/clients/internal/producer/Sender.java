package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Produce;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Takes each batch that is ready to its partition's leader. Batches for one broker share a request. */
final class Sender {
    private record Attempt(BatchQueue queue, ProducerBatch batch) {}

    private final Environment environment;
    private final ProducerSettings settings;
    private final Connections connections;
    private final Cluster cluster;
    private final Alarm alarm;
    private final Map<TopicPartition, BatchQueue> queues = new LinkedHashMap<>();

    Sender(Environment environment, ProducerSettings settings, Connections connections, Cluster cluster) {
        this.environment = environment;
        this.settings = settings;
        this.connections = connections;
        this.cluster = cluster;
        this.alarm = new Alarm(environment, this::sendWhatIsReady);
    }

    void append(TopicPartition partition, PendingRecord record) {
        BatchQueue queue = queues.computeIfAbsent(partition, key -> new BatchQueue(key, settings));
        queue.append(record);
        watch(queue);
    }

    /** Ends all lingering. The result completes when every record appended so far has succeeded or failed. */
    CompletableFuture<Void> flush() {
        alarm.ring();
        return CompletableFuture.allOf(
                queues.values().stream().map(BatchQueue::hurry).toArray(CompletableFuture<?>[]::new));
    }

    private void watch(BatchQueue queue) {
        alarm.ringAt(Math.min(queue.readyAt(), queue.expiresAt()));
    }

    private void sendWhatIsReady() {
        long now = environment.clock().monotonicMillis();
        var byLeader = new LinkedHashMap<Address, List<Attempt>>();
        // A copy, because whoever hears of an expiry may send to a new partition there and then.
        for (BatchQueue queue : List.copyOf(queues.values())) {
            queue.expire(now);
            if (queue.readyAt() <= now) {
                var attempt = new Attempt(queue, queue.begin());
                cluster.leader(queue.partition())
                        .ifPresentOrElse(
                                leader -> byLeader.computeIfAbsent(leader, key -> new ArrayList<>())
                                        .add(attempt),
                                () -> findLeader(attempt));
            }
            watch(queue);
        }
        byLeader.forEach(this::sendWithinSizeLimit);
    }

    private void findLeader(Attempt attempt) {
        BatchQueue queue = attempt.queue();
        environment
                .loop()
                .when(
                        cluster.findLeader(queue.partition()),
                        leader -> {
                            queue.postponed();
                            watch(queue);
                        },
                        failure -> failed(attempt, ClientFailure.from(failure)));
    }

    private void sendWithinSizeLimit(Address leader, List<Attempt> attempts) {
        int first = 0;
        long size = 0;
        for (int i = 0; i < attempts.size(); i++) {
            int batchSize = attempts.get(i).batch().seal().size();
            if (i > first && size + batchSize > settings.maxRequestSize()) {
                send(leader, attempts.subList(first, i));
                first = i;
                size = 0;
            }
            size += batchSize;
        }
        send(leader, attempts.subList(first, attempts.size()));
    }

    private void send(Address leader, List<Attempt> attempts) {
        var batches = new LinkedHashMap<TopicPartition, Chunk>();
        attempts.forEach(attempt ->
                batches.put(attempt.queue().partition(), attempt.batch().seal()));
        environment
                .loop()
                .when(
                        ProduceCall.send(connections, leader, settings, batches),
                        answers -> attempts.forEach(attempt -> answered(attempt, answers)),
                        failure -> attempts.forEach(attempt -> failed(attempt, ClientFailure.from(failure))));
    }

    private void answered(Attempt attempt, Map<TopicPartition, Produce.PartitionResponse> answers) {
        Produce.PartitionResponse answer = answers.get(attempt.queue().partition());
        if (answer == null) {
            failed(attempt, ByTopic.leftOut());
        } else if (answer.error() != ErrorCode.NONE) {
            failed(attempt, ProduceCall.explain(answer.error(), attempt.batch()));
        } else {
            attempt.queue().succeeded(attempt.batch(), answer.baseOffset());
            watch(attempt.queue());
        }
    }

    private void failed(Attempt attempt, ClientFailure failure) {
        cluster.reconsider(attempt.queue().partition(), failure);
        attempt.queue().failed(attempt.batch(), failure, environment.clock().monotonicMillis());
        watch(attempt.queue());
    }
}
