/**
 * Kafka's requests and responses, one file for each API. These Java records are the only description of the messages:
 * the codec reads their components in order. {@link dev.logwright.wire.Api} says how Java's types map to the wire's.
 *
 * <p>A record holds the fields of the versions that Logwright implements, and no others. Nearly every response has a
 * {@code throttleTimeMs}, with which Kafka asks a client that is over its quota to pause. Logwright has no quotas.
 * A field named {@code index} is a partition's number within its topic.
 *
 * <p>Start with {@code ApiVersions}, {@code Metadata}, {@code Produce} and {@code Fetch}. Look up the others when a
 * later chapter comes to them. Each begins with a line such as this, which says that Metadata has the key 3, that
 * versions 0 to 9 are implemented, and that it is flexible from version 9 on:
 *
 * <pre>
 * Api.of(3, "Metadata", new VersionRange(0, 9), 9, Request.class, Response.class)
 * </pre>
 */
@NullMarked
package dev.logwright.wire.message;

import org.jspecify.annotations.NullMarked;
