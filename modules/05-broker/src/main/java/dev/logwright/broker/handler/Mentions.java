package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The partitions that one request has named so far. No client needs to name one twice, and refusing that bounds the
 * work on disk that a request can cause.
 */
final class Mentions {
    private final Set<TopicPartition> seen = new LinkedHashSet<>();

    /** Returns the partition, or throws a {@link Refusal} if it has been named before. */
    TopicPartition first(String topic, int index) {
        var id = new TopicPartition(topic, index);
        if (!seen.add(id)) {
            throw new Refusal(ErrorCode.INVALID_REQUEST, "a partition is named twice in one request");
        }
        return id;
    }
}
