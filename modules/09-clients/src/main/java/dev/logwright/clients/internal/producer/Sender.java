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
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Takes each batch that is ready to its partition's leader. Batches for one broker share a request. */
final class Sender {
    private record Attempt(Outbox outbox, ProducerBatch batch, Chunk bytes) {}

    /** A request holds only one batch of a partition, so first batches travel together, then second ones, and so on. */
    private record Wave(Address leader, int number) {}

    private final Environment environment;
    private final ProducerSettings settings;
    private final Connections connections;
    private final Cluster cluster;
    private final Accumulator<PendingRecord> accumulator;
    private final Numbering numbering;
    private final Alarm alarm;
    private final Map<TopicPartition, Outbox> outboxes = new LinkedHashMap<>();

    Sender(
            Environment environment,
            ProducerSettings settings,
            Connections connections,
            Cluster cluster,
            Accumulator<PendingRecord> accumulator,
            Numbering numbering) {
        this.environment = environment;
        this.settings = settings;
        this.connections = connections;
        this.cluster = cluster;
        this.accumulator = accumulator;
        this.numbering = numbering;
        this.alarm = new Alarm(environment, this::sendWhatIsReady);
    }

    void append(TopicPartition partition, PendingRecord record) {
        Outbox outbox = outboxes.computeIfAbsent(partition, key -> new Outbox(key, settings, accumulator, numbering));
        outbox.append(record);
        watch(outbox);
    }

    /** Ends all lingering. The result completes when every record appended so far has succeeded or failed. */
    CompletableFuture<Void> flush() {
        accumulator.flush();
        wake();
        return CompletableFuture.allOf(
                outboxes.values().stream().map(Outbox::drained).toArray(CompletableFuture<?>[]::new));
    }

    /** Looks again at which batches are ready. */
    void wake() {
        alarm.ring();
    }

    private void watch(Outbox outbox) {
        alarm.ringAt(outbox.dueAt());
    }

    private void sendWhatIsReady() {
        long now = now();
        var waves = new LinkedHashMap<Wave, List<Attempt>>();
        // A copy, because whoever hears of an expiry may send to a new partition there and then.
        for (Outbox outbox : List.copyOf(outboxes.values())) {
            if (outbox.prepare(now)) {
                TopicPartition partition = outbox.partition();
                Optional<Address> leader = cluster.leader(partition);
                if (leader.isEmpty()) {
                    search(outbox, cluster.findLeader(partition));
                } else if (!numbering.isReady(partition)) {
                    search(outbox, numbering.prepare(partition));
                } else {
                    addToWaves(outbox, leader.get(), waves, now);
                }
            }
            watch(outbox);
        }
        waves.forEach((wave, attempts) -> sendWithinSizeLimit(wave.leader(), attempts));
    }

    private static void addToWaves(Outbox outbox, Address leader, Map<Wave, List<Attempt>> waves, long now) {
        int number = 0;
        for (ProducerBatch batch : outbox.beginSending(now)) {
            waves.computeIfAbsent(new Wave(leader, number++), key -> new ArrayList<>())
                    .add(new Attempt(outbox, batch, batch.bytes()));
        }
    }

    private void search(Outbox outbox, CompletableFuture<?> missing) {
        outbox.beginSearching();
        environment
                .loop()
                .when(
                        missing,
                        found -> {
                            outbox.found();
                            watch(outbox);
                        },
                        failure -> {
                            outbox.foundNothing(ClientFailure.from(failure), now());
                            watch(outbox);
                        });
    }

    private void sendWithinSizeLimit(Address leader, List<Attempt> attempts) {
        int first = 0;
        long size = 0;
        for (int i = 0; i < attempts.size(); i++) {
            int batchSize = attempts.get(i).bytes().size();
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
        attempts.forEach(attempt -> batches.put(attempt.outbox().partition(), attempt.bytes()));
        environment
                .loop()
                .when(
                        ProduceCall.send(connections, leader, settings, batches),
                        answers -> attempts.forEach(attempt -> answered(attempt, answers)),
                        failure -> attempts.forEach(attempt -> failed(attempt, ClientFailure.from(failure))));
    }

    private void answered(Attempt attempt, Map<TopicPartition, Produce.PartitionResponse> answers) {
        Produce.PartitionResponse answer = answers.get(attempt.outbox().partition());
        if (answer == null) {
            failed(attempt, ByTopic.leftOut());
        } else if (answer.error() != ErrorCode.NONE) {
            failed(
                    attempt,
                    ProduceCall.explain(
                            answer.error(),
                            attempt.bytes().size(),
                            attempt.batch().recordCount()));
        } else {
            attempt.outbox().succeeded(attempt.batch(), answer, now());
            watch(attempt.outbox());
        }
    }

    private void failed(Attempt attempt, ClientFailure failure) {
        cluster.reconsider(attempt.outbox().partition(), failure);
        attempt.outbox().failed(attempt.batch(), failure, now());
        watch(attempt.outbox());
    }

    private long now() {
        return environment.clock().monotonicMillis();
    }
}
