/**
 * The three guarantees, as an application gets them: each is one order of the same few calls. A {@code Pipeline} stands
 * for a consumer and a producer together. Kafka has no such class, and Kafka Streams runs the third loop for you.
 */
@NullMarked
package dev.logwright.semantics.pipeline;

import org.jspecify.annotations.NullMarked;
