/**
 * Who reads what. The coordinator never decides that: it makes one member the group's leader, hands it every member's
 * {@link dev.logwright.groups.assignor.Subscription}, and passes on what the leader's {@link
 * dev.logwright.groups.assignor.Assignor} answers. So this code runs in the consumer, and a new strategy needs no
 * change to any broker.
 *
 * <p>Members write to each other in the {@link dev.logwright.groups.assignor.ConsumerProtocol}, whose bytes are those
 * of Kafka's Java client, so the two can share a group whichever leads. Unlike Kafka's, these assignors take no notice
 * of racks, and where subscriptions differ the sticky one settles for a balance that no single move improves.
 */
@NullMarked
package dev.logwright.groups.assignor;

import org.jspecify.annotations.NullMarked;
