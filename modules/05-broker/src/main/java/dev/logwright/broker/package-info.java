/**
 * One broker: chapter 3's logs, served over chapter 4's protocol. A request passes through the packages in this order.
 *
 * <ol>
 *   <li>{@code network} cuts a connection's bytes into requests, finds each a handler, and sends the replies in order.
 *   <li>{@code handler} has one class for each kind of request.
 *   <li>{@code partition} appends to logs and reads from them, and parks the requests that must wait.
 *   <li>{@code catalog} knows which topics exist and who leads their partitions, and {@code settings} how they behave.
 * </ol>
 *
 * <p>Later chapters add to the broker without editing it. They register more handlers, replace the catalog with one kept
 * in ZooKeeper, and give partitions other {@link dev.logwright.broker.partition.PartitionRules}.
 */
@NullMarked
package dev.logwright.broker;

import org.jspecify.annotations.NullMarked;
