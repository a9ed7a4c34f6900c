package dev.logwright.clients.internal.producer;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.Api;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One epoch of a transactional producer. Nothing in a request says which of an epoch's transactions it belongs to, so
 * one that went unanswered may yet arrive, and act on the next. An epoch that has such a request begins no more.
 */
final class Epoch {
    private final Stamp first;
    private final Map<TopicPartition, Stamp> next = new LinkedHashMap<>();
    private final List<Api<?, ?>> unanswered = new ArrayList<>();

    Epoch(long producerId, short number) {
        first = new Stamp(producerId, number, 0);
    }

    long producerId() {
        return first.producerId();
    }

    short number() {
        return first.epoch();
    }

    Stamp take(TopicPartition partition, int records) {
        Stamp stamp = next.getOrDefault(partition, first);
        next.put(partition, stamp.after(records));
        return stamp;
    }

    void asked(Api<?, ?> api) {
        unanswered.add(api);
    }

    void answered(Api<?, ?> api) {
        unanswered.remove(api);
    }

    boolean hasUnanswered(Api<?, ?> api) {
        return unanswered.contains(api);
    }

    /** Whether some request has gone unanswered, so that the next transaction needs a new epoch. */
    boolean isSpent() {
        return !unanswered.isEmpty();
    }
}
