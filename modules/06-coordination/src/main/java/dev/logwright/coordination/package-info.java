/**
 * How brokers agree on who belongs to the cluster and who leads each partition, with ZooKeeper as the one thing that they
 * all trust.
 *
 * <p>This package holds what the rest of a broker needs to know. Read the others in this order: {@code zookeeper} (the
 * service), {@code znode} (what is kept in it), {@code member} (what every broker does), {@code message} (what it asks
 * the controller), {@code controller} (what one broker decides for all) and {@code admin} (an operator's requests).
 *
 * <p>Three numbers tell the present from the past, and none ever falls: the <em>broker epoch</em> for each registration,
 * the <em>controller epoch</em> for each election of a controller, and the <em>leader epoch</em> for each leadership of
 * a partition. Kafka 4 has all three, and no ZooKeeper: its controllers keep a replicated log of their own.
 *
 * <p>A broker's <em>life</em>, here, is one of its registrations, and so one broker epoch.
 */
@NullMarked
package dev.logwright.coordination;

import org.jspecify.annotations.NullMarked;
