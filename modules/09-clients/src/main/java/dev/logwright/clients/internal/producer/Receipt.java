package dev.logwright.clients.internal.producer;

import dev.logwright.pubsub.TopicPartition;

/**
 * Where a record went.
 *
 * @param offset -1 with {@code acks=0}, since the broker does not say
 */
public record Receipt(TopicPartition partition, long offset) {}
