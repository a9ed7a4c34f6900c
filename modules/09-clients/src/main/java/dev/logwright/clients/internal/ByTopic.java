package dev.logwright.clients.internal;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Clients think in partitions, but the protocol lists partitions under their topics. This turns one into the other. */
public final class ByTopic {
    private ByTopic() {}

    /** Makes a request's list of topics. Topics, and partitions within a topic, keep their order. */
    public static <P, T> List<T> nest(Map<TopicPartition, P> partitions, BiFunction<String, List<P>, T> topic) {
        var grouped = new LinkedHashMap<String, List<P>>();
        partitions.forEach((partition, entry) -> grouped.computeIfAbsent(partition.topic(), name -> new ArrayList<>())
                .add(entry));
        return grouped.entrySet().stream()
                .map(group -> topic.apply(group.getKey(), group.getValue()))
                .toList();
    }

    /** Flattens a response's list of topics. */
    public static <T, P> Map<TopicPartition, P> flatten(
            List<T> topics, Function<T, String> name, Function<T, List<P>> partitions, Function<P, Integer> index) {
        var flat = new LinkedHashMap<TopicPartition, P>();
        for (T topic : topics) {
            for (P partition : partitions.apply(topic)) {
                flat.put(new TopicPartition(name.apply(topic), index.apply(partition)), partition);
            }
        }
        return flat;
    }

    /** The failure of a partition that was asked about, and is not in the response. */
    public static ClientFailure leftOut() {
        return new ClientFailure(ErrorCode.UNKNOWN_SERVER_ERROR, "the broker's response left the partition out");
    }
}
