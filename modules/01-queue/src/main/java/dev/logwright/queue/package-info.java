/**
 * Chapter 1: a point-to-point queue, in which each message goes to one consumer and is then gone.
 *
 * <p>A {@link dev.logwright.queue.BoundedQueue} holds the messages and refuses more than it has room for, which is
 * <em>back-pressure</em>. A {@link dev.logwright.queue.SharedQueue} lets threads <em>compete</em> for them. An {@link
 * dev.logwright.queue.AckQueue} keeps each message until a consumer <em>acknowledges</em> it, and <em>redelivers</em>
 * it otherwise. A {@link dev.logwright.queue.DeadLetterRouter} sets aside the messages that fail every time.
 *
 * <p>This is a model of the brokers that came before Apache Kafka, and the real broker uses none of it. Its limits are
 * the reason for chapter 2: a message cannot be read twice or by two applications, and both competition and redelivery
 * disturb the order of work.
 */
@NullMarked
package dev.logwright.queue;

import org.jspecify.annotations.NullMarked;
