/**
 * Conversations: agreeing on versions, and matching each response to its request.
 *
 * <p>A {@link dev.logwright.wire.connection.ClientConnection} is the asking end, for clients and for brokers that talk
 * to each other. Of the answering end, only the {@link dev.logwright.wire.connection.Handshake} is here; the rest is the
 * broker's.
 *
 * <p>Read {@code Negotiation} and {@code InFlightRequests} first: they make the decisions. {@code Pipeline} puts the
 * second to work on a socket, and {@code ClientConnection} joins the two.
 *
 * <p>Kafka's Java client opens with the newest ApiVersions that it has, and falls back if it is refused. This one needs
 * nothing that the newer versions add, so it asks in version 0, which every broker understands.
 */
@NullMarked
package dev.logwright.wire.connection;

import org.jspecify.annotations.NullMarked;
