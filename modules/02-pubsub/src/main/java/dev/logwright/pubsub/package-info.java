/**
 * Chapter 2: publish and subscribe, on a log that reading does not empty.
 *
 * <p>A {@link dev.logwright.pubsub.MemoryLog} numbers its messages with <em>offsets</em>. A {@link
 * dev.logwright.pubsub.Subscriber} is nothing but a <em>position</em> in one log, so any number of them can read it,
 * each at its own pace. A {@link dev.logwright.pubsub.Topic} is several logs, its <em>partitions</em>, and a
 * <em>partitioner</em> picks one for each message. A {@link dev.logwright.pubsub.ConsumerGroup} shares a topic's
 * partitions among its members. Order is promised within a partition, and nowhere else.
 *
 * <p>The two partitioners and {@link dev.logwright.pubsub.TopicPartition} belong to the real clients and broker. The
 * rest is a model: it lives in one thread's memory, holds text where Apache Kafka holds bytes, and moves a group's
 * position as soon as a member reads, where Kafka waits for a commit.
 */
@NullMarked
package dev.logwright.pubsub;

import org.jspecify.annotations.NullMarked;
