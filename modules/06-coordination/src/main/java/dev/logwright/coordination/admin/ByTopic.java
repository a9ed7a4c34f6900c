package dev.logwright.coordination.admin;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Gathers answers about partitions under their topics, as every response here lists them. */
final class ByTopic<P> {
    private final Map<String, List<P>> answers = new LinkedHashMap<>();

    void add(String topic, P answer) {
        answers.computeIfAbsent(topic, first -> new ArrayList<>()).add(answer);
    }

    <T> List<T> toList(BiFunction<String, List<P>, T> topicResponse) {
        return answers.entrySet().stream()
                .map(topic -> topicResponse.apply(topic.getKey(), topic.getValue()))
                .toList();
    }
}
