/**
 * Kafka's requests and responses, one file for each API. These records are the only description of the messages: the
 * codec reads their components in order. {@link dev.logwright.wire.Api} says how Java's types map to the wire's.
 *
 * <p>A record holds the fields of the versions that Logwright implements, and no others. Nearly every response has a
 * {@code throttleTimeMs}, with which Kafka asks a client that is over its quota to pause. Logwright has no quotas.
 */
@NullMarked
package dev.logwright.wire.message;

import org.jspecify.annotations.NullMarked;
