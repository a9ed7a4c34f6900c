package dev.logwright.coordination.admin;

import dev.logwright.pubsub.TopicPartition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The partitions that a request names. A null list of topics stands for all of them. */
final class Selection {
    private Selection() {}

    /** Returns each partition once, however often it is named. */
    static <T> Set<TopicPartition> named(List<T> topics, Function<T, String> name, Function<T, List<Integer>> indexes) {
        Set<TopicPartition> named = new LinkedHashSet<>();
        for (T topic : topics) {
            indexes.apply(topic).forEach(index -> named.add(new TopicPartition(name.apply(topic), index)));
        }
        return named;
    }

    static <T> Predicate<TopicPartition> namedOrAll(
            @Nullable List<T> topics, Function<T, String> name, Function<T, List<Integer>> indexes) {
        return topics == null ? any -> true : named(topics, name, indexes)::contains;
    }
}
