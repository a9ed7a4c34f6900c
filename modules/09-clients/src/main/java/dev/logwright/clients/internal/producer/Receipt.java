package dev.logwright.clients.internal.producer;

import dev.logwright.pubsub.TopicPartition;

/**
 * Where a record went.
 *
 * @param offset -1 with {@code acks=0}, since the broker does not say
 * @param timestamp the record's own, or the broker's if the topic stamps records as it appends them
 */
public record Receipt(TopicPartition partition, long offset, long timestamp) {}
