/**
 * <b>Internal.</b> A consumer's part in its group. Start with {@code Standing}, which is all that the consumer knows of
 * its place there, and then read {@code Group}, which drives the rest. The {@code Membership} joins and syncs, and {@code
 * Heartbeats} keep it alive; the {@code Rebalancer} makes the partitions that the consumer reads match those that it was
 * granted; the {@code Committer} stores offsets. All of them reach the broker through the {@code Coordinator}.
 *
 * <p>Heartbeats go on by themselves. Everything that changes the consumer's partitions, or commits for it, happens only
 * while the application polls: that is how we know that it has finished with the records it was given before.
 *
 * <p>This is Kafka's classic protocol. Kafka's consumer fails a commit that meets a rebalance, and does not retry an
 * asynchronous one. Ours holds commits back until the rebalance is over, and retries all of them, in order.
 */
@NullMarked
package dev.logwright.clients.internal.group;

import org.jspecify.annotations.NullMarked;
