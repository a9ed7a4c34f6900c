package dev.logwright.simulator.check;

import static java.util.Objects.requireNonNull;

import dev.logwright.broker.catalog.Topic;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Packet;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.World;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteRecords;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Produce;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Writes each partition's {@link History} from the requests and responses on the network. So it knows the outcome of
 * every attempt by any client, however that client retries.
 */
final class Eavesdropper {
    /** The errors which promise that nothing was written. After any other, the batch may be in the log. */
    private static final Set<ErrorCode> REFUSALS = EnumSet.of(
            ErrorCode.NOT_ENOUGH_REPLICAS,
            ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
            ErrorCode.CORRUPT_MESSAGE,
            ErrorCode.INVALID_RECORD,
            ErrorCode.MESSAGE_TOO_LARGE);

    private static final short ACKS_ALL = -1;

    private final World world;
    private final Replicas replicas;
    private final Numbering numbering;
    private final Map<TopicPartition, History> histories = new LinkedHashMap<>();
    private final Set<String> deletedTopics = new LinkedHashSet<>();

    Eavesdropper(World world, Replicas replicas) {
        this.world = world;
        this.replicas = replicas;
        numbering = new Numbering(world.trace());
        world.calls().overhear(Produce.API, this::onProduce);
        world.calls().overhear(Fetch.API, (packet, request) -> response -> onFetched(packet.to(), response));
        world.calls().overhear(ListOffsets.API, this::onListOffsets);
        world.calls().overhear(DeleteRecords.API, (packet, request) -> onDeleteRecords(request));
        world.calls().overhear(DeleteTopics.API, (packet, request) -> onDeleteTopics(request));
    }

    Map<TopicPartition, History> histories() {
        return histories;
    }

    History historyOf(TopicPartition partition) {
        History history = histories.computeIfAbsent(partition, none -> new History(world.trace(), partition));
        if (deletedTopics.contains(partition.topic())) {
            history.topicDeleted();
        }
        return history;
    }

    private Consumer<Produce.Response> onProduce(Packet packet, Produce.Request request) {
        Map<TopicPartition, List<Content>> sent = new LinkedHashMap<>();
        Map<TopicPartition, BatchHeader> headers = new LinkedHashMap<>();
        for (Produce.TopicRequest topic : request.topics()) {
            for (Produce.PartitionRequest part : topic.partitions()) {
                var partition = new TopicPartition(topic.name(), part.index());
                List<Content> records = sent.computeIfAbsent(partition, none -> new ArrayList<>());
                for (RecordBatch batch : Batches.in(part.records())) {
                    headers.put(partition, batch.header());
                    batch.records().forEach(record -> records.add(Content.of(record)));
                }
                records.forEach(historyOf(partition)::sent);
            }
        }
        return response -> response.topics()
                .forEach(topic -> topic.partitions().forEach(part -> {
                    var partition = new TopicPartition(topic.name(), part.index());
                    List<Content> records = sent.getOrDefault(partition, List.of());
                    if (REFUSALS.contains(part.error())) {
                        records.forEach(historyOf(partition)::refused);
                    } else if (part.error() == ErrorCode.NONE && request.acks() == ACKS_ALL) {
                        numbering.saw(partition, requireNonNull(headers.get(partition)), part.baseOffset());
                        for (int i = 0; i < records.size(); i++) {
                            historyOf(partition).acknowledged(part.baseOffset() + i, records.get(i), packet.to());
                        }
                    }
                }));
    }

    private void onFetched(String host, Fetch.Response response) {
        for (Fetch.TopicResponse topic : response.topics()) {
            if (!Topic.isInternal(topic.name())) {
                for (Fetch.PartitionResponse part : topic.partitions()) {
                    var partition = new TopicPartition(topic.name(), part.index());
                    Batches.in(part.records()).forEach(batch -> onRead(host, partition, batch));
                }
            }
        }
    }

    private void onRead(String host, TopicPartition partition, RecordBatch batch) {
        if (!batch.hasValidChecksum()) {
            String detail = host + " served a damaged batch at offset " + batch.baseOffset() + " of " + partition;
            world.trace().report(Invariant.NOTHING_IS_INVENTED, partition, detail);
        } else if (!batch.header().isControl()) {
            numbering.saw(partition, batch.header(), batch.baseOffset());
            History history = historyOf(partition);
            batch.records().forEach(record -> history.read(record.offset(), Content.of(record), host));
        }
    }

    private Consumer<ListOffsets.Response> onListOffsets(Packet packet, ListOffsets.Request request) {
        Map<TopicPartition, History.Latest> knownBefore = new LinkedHashMap<>();
        request.topics()
                .forEach(topic -> topic.partitions().stream()
                        .filter(part -> part.timestamp() == ListOffsets.LATEST && request.isolationLevel() == 0)
                        .map(part -> new TopicPartition(topic.name(), part.index()))
                        .forEach(partition ->
                                knownBefore.put(partition, historyOf(partition).latest())));
        return response -> response.topics()
                .forEach(topic -> topic.partitions().forEach(part -> {
                    var partition = new TopicPartition(topic.name(), part.index());
                    History.Latest before = knownBefore.get(partition);
                    if (before != null && part.error() == ErrorCode.NONE) {
                        var answer = new History.Latest(part.offset(), part.leaderEpoch(), packet.to());
                        historyOf(partition).answeredLatest(before, answer);
                    }
                }));
    }

    private Consumer<DeleteRecords.Response> onDeleteRecords(DeleteRecords.Request request) {
        request.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(part -> replicas.ledgerOf(new TopicPartition(topic.name(), part.index()))
                                .allowDeletionBefore(
                                        part.offset() == DeleteRecords.HIGH_WATERMARK
                                                ? Long.MAX_VALUE
                                                : part.offset())));
        return response -> {};
    }

    private Consumer<DeleteTopics.Response> onDeleteTopics(DeleteTopics.Request request) {
        deletedTopics.addAll(request.topicNames());
        List.copyOf(histories.keySet()).forEach(this::historyOf);
        return response -> {};
    }
}
