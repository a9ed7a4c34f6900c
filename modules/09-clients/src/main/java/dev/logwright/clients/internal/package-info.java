/**
 * <b>Internal: this package and those below it may change in any release.</b> Programs use {@code
 * dev.logwright.clients}.
 *
 * <p>Here are the clients' cores, and what they share. A core belongs to one event loop, never waits, and reaches the
 * world only through an {@link dev.logwright.runtime.Environment}, so it runs unchanged in a simulation. Call it on the
 * loop. Its futures complete there, and fail with a {@link dev.logwright.clients.internal.ClientFailure}.
 *
 * <p>Every client works the same way: ask any broker who leads a partition, talk to that leader, and after a failure
 * pause, ask again and retry until a deadline. Kafka's clients lengthen every such pause; ours do so only for a
 * batch that a broker has failed.
 *
 * <p>This package has the parts of that. {@code Connections} reaches a broker, {@code Bootstrap} asks any of them, {@code
 * Cluster} remembers the leaders, and {@code Retries} tries again. Read {@code producer} next, then {@code consumer}, and
 * then {@code group}.
 */
@NullMarked
package dev.logwright.clients.internal;

import org.jspecify.annotations.NullMarked;
