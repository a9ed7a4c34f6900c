/**
 * <b>Internal.</b> The producer's core. A record passes through four hands:
 *
 * <ol>
 *   <li>the {@code Router} chooses its partition;
 *   <li>the {@code Accumulator} gathers it into a batch, and decides when the batch is ready;
 *   <li>the partition's {@code Outbox} holds the batch, while its {@code Delivery} decides whether it goes again;
 *   <li>the {@code Sender} takes the batches that are ready to their leaders.
 * </ol>
 *
 * <p>A {@code Numbering} stamps each batch, so that the leader knows a retry when it sees one: {@code Idempotence} for a
 * plain producer, or the {@code Epoch} of its {@code Transactions}. A retry must not fall behind a later batch. So a
 * partition has one batch in flight, or with {@code Idempotence} up to five, which their stamps keep in order.
 *
 * <p>Kafka's producer splits a batch that the broker finds too large; ours fails it.
 */
@NullMarked
package dev.logwright.clients.internal.producer;

import org.jspecify.annotations.NullMarked;
