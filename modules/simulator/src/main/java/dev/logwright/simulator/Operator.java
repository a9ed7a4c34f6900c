package dev.logwright.simulator;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.ListOffsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A client that knows from ZooKeeper whom to ask, and lets time pass and tries again until it has its answer. */
final class Operator {
    static final long PATIENCE_MILLIS = 60_000;
    static final int FROM_ASSIGNMENT = -1;

    private static final long RETRY_MILLIS = 50;

    private final World world;
    private final Caller caller;

    Operator(World world, Caller caller) {
        this.world = world;
        this.caller = caller;
    }

    List<TopicPartition> createTopic(
            String name, int partitions, int replicas, List<List<Integer>> assignment, Map<String, String> settings) {
        List<CreateTopics.Assignment> placed = IntStream.range(0, assignment.size())
                .mapToObj(index -> new CreateTopics.Assignment(index, assignment.get(index)))
                .toList();
        List<CreateTopics.Config> configs = new ArrayList<>();
        new TreeMap<>(settings).forEach((setting, value) -> configs.add(new CreateTopics.Config(setting, value)));
        var topic = new CreateTopics.TopicRequest(name, partitions, (short) replicas, placed, configs);
        command(
                "the topic " + name + " to be made",
                broker -> caller.createTopic(broker, topic),
                ErrorCode.TOPIC_ALREADY_EXISTS);
        return IntStream.range(0, Math.max(partitions, placed.size()))
                .mapToObj(index -> new TopicPartition(name, index))
                .toList();
    }

    void reassign(TopicPartition partition, List<Integer> brokers) {
        command(partition + " to be reassigned", broker -> caller.reassign(broker, partition, brokers), ErrorCode.NONE);
    }

    void electPreferredLeaders() {
        command("an election", caller::electPreferredLeaders, ErrorCode.NONE);
    }

    long write(TopicPartition partition, Content record) {
        return insist(
                record + " to be acknowledged",
                () -> leaderOf(partition),
                leader -> caller.produce(leader, partition, List.of(record)),
                response -> ifGood(response.error(), response.baseOffset()));
    }

    long findOffset(TopicPartition partition, long timestamp) {
        return insist(
                "the leader of " + partition + " to give an offset",
                () -> leaderOf(partition),
                leader -> caller.findOffset(leader, partition, timestamp),
                response -> ifGood(response.error(), response.offset()));
    }

    NavigableMap<Long, Content> read(TopicPartition partition) {
        NavigableMap<Long, Content> records = new TreeMap<>();
        long end = findOffset(partition, ListOffsets.LATEST);
        long position = findOffset(partition, ListOffsets.EARLIEST);
        while (position < end) {
            long from = position;
            var answer = insist(
                    "the leader of " + partition + " to serve offset " + from,
                    () -> leaderOf(partition),
                    leader -> caller.fetch(leader, partition, from),
                    response -> Optional.of(response)
                            .filter(any -> response.error() == ErrorCode.OFFSET_OUT_OF_RANGE
                                    || (response.error() == ErrorCode.NONE && response.highWatermark() >= end)));
            List<RecordBatch> batches = Batches.in(answer.records());
            batches.stream()
                    .filter(batch -> !batch.header().isControl())
                    .flatMap(batch -> batch.records().stream())
                    .filter(record -> record.offset() >= from)
                    .forEach(record -> records.put(record.offset(), Content.of(record)));
            if (answer.error() == ErrorCode.OFFSET_OUT_OF_RANGE) {
                position = Math.max(from + 1, findOffset(partition, ListOffsets.EARLIEST));
            } else if (answer.logStartOffset() > from) {
                position = answer.logStartOffset();
            } else {
                position = batches.isEmpty()
                        ? end
                        : batches.get(batches.size() - 1).nextOffset();
            }
        }
        return records;
    }

    /** @param doneAlready the answer to a second attempt, when the first has worked after all */
    private void command(
            String what, Function<SimulatedBroker, CompletableFuture<Optional<ErrorCode>>> ask, ErrorCode doneAlready) {
        ErrorCode answer = insist(
                what,
                () -> world.decisions().controller().map(world::broker),
                ask,
                error -> Optional.of(error)
                        .filter(any -> error != ErrorCode.REQUEST_TIMED_OUT && error != ErrorCode.NOT_CONTROLLER));
        if (answer != ErrorCode.NONE && answer != doneAlready) {
            throw new IllegalArgumentException("asked for " + what + ", and was told: " + answer.message());
        }
    }

    private Optional<SimulatedBroker> leaderOf(TopicPartition partition) {
        return world.decisions().leaderOf(partition).map(world::broker);
    }

    private static <T> Optional<T> ifGood(ErrorCode error, T value) {
        return error == ErrorCode.NONE ? Optional.of(value) : Optional.empty();
    }

    <R, T> T insist(
            String what,
            Supplier<Optional<SimulatedBroker>> whom,
            Function<SimulatedBroker, CompletableFuture<Optional<R>>> ask,
            Function<R, Optional<T>> accept) {
        for (long deadline = world.now() + PATIENCE_MILLIS; world.now() < deadline; ) {
            Optional<SimulatedBroker> broker = whom.get();
            if (broker.isPresent()) {
                CompletableFuture<Optional<R>> answer = ask.apply(broker.get());
                world.runUntil(answer::isDone, PATIENCE_MILLIS);
                Optional<T> result = answer.getNow(Optional.empty()).flatMap(accept);
                if (result.isPresent()) {
                    return result.get();
                }
            }
            world.runUntil(() -> false, RETRY_MILLIS);
        }
        throw world.fatal(Invariant.THE_SCRIPT_GOES_ON, gaveUp(what));
    }

    static String gaveUp(String what) {
        return "Waited " + PATIENCE_MILLIS / 1000 + " s in vain for " + what;
    }
}
