package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.Retries;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Metadata;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** A consumer's questions about partitions, which need not be assigned to it. Each is retried until its deadline. */
public final class Lookups {
    private final Bootstrap bootstrap;
    private final OffsetFinder offsets;
    private final Retries retries;

    Lookups(Bootstrap bootstrap, OffsetFinder offsets, Retries retries) {
        this.bootstrap = bootstrap;
        this.offsets = offsets;
        this.retries = retries;
    }

    /** Finds the first record at or after each time. Where there is none, the answer's offset is -1. */
    public CompletableFuture<SortedMap<TopicPartition, ListOffsets.PartitionResponse>> offsetsForTimes(
            Map<TopicPartition, Long> times) {
        var found = new TreeMap<TopicPartition, ListOffsets.PartitionResponse>();
        CompletableFuture<?>[] searches = new TreeMap<>(times)
                .entrySet().stream()
                        .map(each -> retries.run(
                                        "find " + describe(each.getValue()) + each.getKey(),
                                        () -> offsets.find(each.getKey(), each.getValue()))
                                .thenAccept(answer -> found.put(each.getKey(), answer)))
                        .toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(searches).thenApply(all -> found);
    }

    /** Returns no partitions if there is no such topic. */
    public CompletableFuture<List<Metadata.PartitionResponse>> partitionsFor(String topic) {
        return retries.run(
                "describe the topic '" + topic + "'",
                () -> bootstrap
                        .ask(List.of(topic), /* createMissing= */ false)
                        .thenApply(response -> response.topics().stream().allMatch(Lookups::isUnknown)
                                ? List.of()
                                : Bootstrap.topicIn(response, topic).partitions()));
    }

    CompletableFuture<Map<TopicPartition, Long>> ends(Collection<TopicPartition> partitions, long whichEnd) {
        var ends = new TreeMap<TopicPartition, Long>();
        partitions.forEach(partition -> ends.put(partition, whichEnd));
        return offsetsForTimes(ends).thenApply(found -> {
            found.forEach((partition, answer) -> ends.put(partition, answer.offset()));
            return ends;
        });
    }

    private static boolean isUnknown(Metadata.TopicResponse topic) {
        return topic.error() == ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    }

    private static String describe(long time) {
        if (time >= 0) {
            return "the time " + time + " in ";
        }
        return time == ListOffsets.EARLIEST ? "the beginning of " : "the end of ";
    }
}
