package dev.logwright.clients.internal.admin;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.ListOffsets.PartitionRequest;
import dev.logwright.wire.message.ListOffsets.PartitionResponse;
import dev.logwright.wire.message.ListOffsets.TopicResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Asks partitions' leaders where their logs begin, end, or reach a time. */
public final class OffsetAdmin {
    private static final int NOT_A_REPLICA = -1;
    private static final byte READ_UNCOMMITTED = 0;
    private static final int ANY_EPOCH = -1;

    private final Calls calls;

    OffsetAdmin(Calls calls) {
        this.calls = calls;
    }

    /**
     * Leaves out a partition that has no record so late.
     *
     * @param timestamp a time, {@link ListOffsets#EARLIEST} or {@link ListOffsets#LATEST}
     */
    public CompletableFuture<Map<TopicPartition, Long>> find(List<TopicPartition> partitions, long timestamp) {
        return calls.run(
                "look up offsets",
                () -> calls.lookUpPartitions(partitions)
                        .thenCompose(directory -> askLeaders(directory, partitions, timestamp))
                        .thenApply(topics -> offsetsIn(topics, partitions)));
    }

    private CompletableFuture<List<TopicResponse>> askLeaders(
            Directory directory, List<TopicPartition> partitions, long timestamp) {
        var byLeader = new LinkedHashMap<Address, Map<TopicPartition, PartitionRequest>>();
        for (TopicPartition partition : partitions) {
            byLeader.computeIfAbsent(directory.leader(partition), leader -> new TreeMap<>())
                    .put(partition, new PartitionRequest(partition.partition(), ANY_EPOCH, timestamp));
        }
        var answers = new ArrayList<CompletableFuture<List<TopicResponse>>>();
        byLeader.forEach((leader, wanted) -> {
            var request = new ListOffsets.Request(
                    NOT_A_REPLICA, READ_UNCOMMITTED, ByTopic.nest(wanted, ListOffsets.TopicRequest::new));
            answers.add(calls.send(leader, ListOffsets.API, request).thenApply(ListOffsets.Response::topics));
        });
        return Calls.all(answers);
    }

    private static Map<TopicPartition, Long> offsetsIn(List<TopicResponse> topics, List<TopicPartition> partitions) {
        var answers = ByTopic.flatten(topics, TopicResponse::name, TopicResponse::partitions, PartitionResponse::index);
        var offsets = new TreeMap<TopicPartition, Long>();
        for (TopicPartition partition : partitions) {
            PartitionResponse answer = answers.get(partition);
            if (answer == null) {
                throw ByTopic.leftOut();
            }
            Calls.check(partition, answer.error(), null);
            if (answer.offset() >= 0) {
                offsets.put(partition, answer.offset());
            }
        }
        return offsets;
    }
}
